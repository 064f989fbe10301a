"""The row in which the terms of a battle are chosen: game, stars, budget, way to win, and who plays."""

import ipywidgets
from msgspec import structs

from workbench.battle.standalone.mission import TURNS_TO_LAND
from workbench.battle.standalone.schema import VictoryKeys
from workbench.intel.battles import Goal
from workbench.rules.sides import PLAYERS, Side
from workbench.space.layout import Game
from workbench.ui.framework import look
from workbench.ui.framework.controls import Choices, Controls, offer, shown
from workbench.ui.shipyard.setup import BattleSetup

GAMES = {
    Game.SQUARES: "I: squares",
    Game.HEXES: "II: hexes",
    Game.DOUBLE_HEXES: "III: double hexes",
    Game.TABLE: "IV: the table",
}
PEOPLE = {
    "Phrog against the computer": (Side.PHROG,),
    "Tode against the computer": (Side.TODE,),
    "Two people": PLAYERS,
    "The computer on both sides": (),
}
_RUNS = {
    Goal.MERCHANTS: "{} runs 3 of 5 merchants",
    Goal.STAR: "{} attacks the star",
    Goal.CONVOY: "{} escorts a convoy",
}
WAYS_TO_WIN = {
    "Destroy the enemy": (Goal.DESTROY, None),
    "Both run 3 of 5 merchants": (Goal.MERCHANTS, "both"),
    **{words.format(side): (goal, side.value) for goal, words in _RUNS.items() for side in PLAYERS},
}


class TermsRow:
    def __init__(self, controls: Controls, setup: BattleSetup, first: ipywidgets.Widget) -> None:
        self._setup, c = setup, controls
        games = [
            (text, game) for game, text in GAMES.items() if not (setup.short_game and game is Game.SQUARES)
        ]
        self.game = c.menu("Game", setup.choose_game, games, "180px")
        self.stars = c.menu("Stars", lambda stars: setup.change(stars=stars), width="90px")
        self.planets = c.button("New planets", setup.roll_planets, "And new dice for the battle")
        self.direct = c.tick(
            "Direct range", self._measure, "A house rule: range is counted straight across the hexes"
        )
        self.budget = c.watch(_number(ipywidgets.FloatText, "Budget", "135px"), setup.set_budget)
        self.budget.step, self.budget.tooltip = (
            None,
            "MT a side: 1200, 2400 or any sum. In Game I, 0 is no limit.",
        )
        self.goal = c.menu("To win", self._aim, width="255px")
        self.turns = c.watch(_number(ipywidgets.BoundedIntText, "Turns", "100px", min=1, max=64), self._limit)
        self.people = c.menu("Players", setup.choose_people, list(PEOPLE.items()), "265px")
        shown(self.people, setup.short_game)
        parts = (
            self.game,
            self.stars,
            self.planets,
            self.direct,
            self.budget,
            self.goal,
            self.turns,
            self.people,
        )
        self.widget = look.row(first, *parts).add_class("sc-wrap")

    def draw(self) -> None:
        setup, keys = self._setup, self._setup.keys
        self.game.value = setup.game
        self.people.index = list(PEOPLE.values()).index(setup.people)
        counts = {Game.SQUARES: (0, 1), Game.TABLE: (1, 2)}.get(setup.game, (1,))
        offer(self.stars, [(str(count), count) for count in counts], keys.stars, len(counts) > 1)
        self.planets.disabled = not keys.stars
        self.direct.value = keys.house_rules.hex_range == "direct"
        shown(self.direct, setup.game in (Game.HEXES, Game.DOUBLE_HEXES))
        self.budget.value = keys.budget or 0
        offer(self.goal, self._ways(), (keys.victory.goal, keys.victory.side))
        self.turns.value = keys.victory.turns or TURNS_TO_LAND
        shown(self.turns, keys.victory.goal == Goal.STAR)

    def _ways(self) -> Choices:
        return list(WAYS_TO_WIN.items())[: 1 if self._setup.game is Game.SQUARES else None]

    def _aim(self, way: tuple[Goal, str | None]) -> None:
        self._setup.change(victory=VictoryKeys(way[0].value, way[1]))

    def _limit(self, turns: int) -> None:
        self._setup.change(victory=structs.replace(self._setup.keys.victory, turns=turns))

    def _measure(self, direct: bool) -> None:
        house = structs.replace(self._setup.keys.house_rules, hex_range="direct" if direct else "steps")
        self._setup.change(house_rules=house)


def _number(kind: type, label: str, width: str, **bounds: int) -> ipywidgets.Widget:
    return kind(description=label, layout={"width": width, "flex": "none"}, **bounds)
