"""Small battles on the desk."""

from workbench.battle.standalone.fight import Fight
from workbench.battle.standalone.file import parse_battle
from workbench.rules.sides import Side
from workbench.ui.desk.model.fight_state import FightState

PHROG, TODE = Side.PHROG, Side.TODE
SHARK, CZAR = (PHROG, 1), (TODE, 1)
STILL = "all: in battle hold position, guns 4"


def fight(*ships, head="", tode=STILL):
    """Each ship is (side, type, x, y), and may end with more lines for its entry."""
    entries = (
        f'[[ships]]\nside = "{side}"\ntype = "{kind}"\nat = [{x}, {y}]\n' + "\n".join(more)
        for side, kind, x, y, *more in ships
    )
    return Fight(parse_battle("\n".join([head, *entries, f'[orders]\nTode = """{tode}"""'])))


def duel(czar=(45, 40), **options):
    """A Shark at 10,40 heading east, and a Czar that stays still with 4 guns and 6 defence."""
    return fight((PHROG, "Shark", 10, 40, 'heading = "E"'), (TODE, "Czar", *czar), **options)


def selected(battle=None, ship=SHARK):
    state = FightState(battle or duel())
    state.select(ship)
    return state


def spot_of(state, ship):
    return next(c.at for c in state.battle.combatants if c.ship.id == ship)
