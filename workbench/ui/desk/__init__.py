"""The battle desk: plain models of a turn, a fight and a game, and the thin widgets that show them.

`panel.BattlePanel` is the notebook's. `turn_desk.TurnDesk` puts one campaign turn in another panel.
"""
