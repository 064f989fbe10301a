"""The admiral in command of Phrog, in a small campaign in memory."""

from tests.campaign.scenario import PHROG, Game, star
from workbench.advice.admiral import Temperament, write_orders

POOR = star((20, 20), "Phrog", stock=0)


def command(game: Game, mailings=1, temperament=Temperament.STEADY, tode=""):
    """Plays mailings of 8 weeks, and returns the last orders."""
    for _ in range(mailings):
        text = write_orders(game.view(PHROG), temperament)
        game.play(text, tode, weeks=8)
        tode = ""
    return text


def track(game, side=PHROG):
    voyages = (voyage for journal in game.journals for voyage in journal.voyages if voyage.side is side)
    return {square for voyage in voyages for square in voyage.squares}


def rules_told(game, side=PHROG):
    return {event.rule for event in game.events(side)}
