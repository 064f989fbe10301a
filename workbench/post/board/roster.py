"""The ships on the board as rows of text: all of an own ship, and only what was seen of an enemy."""

from msgspec import Struct

from workbench.intel.battles import BattleView, Counter
from workbench.post.board.counters import kind_of, states
from workbench.space.boards import board_for

HEADINGS = ("Ship", "Type", "At", "Factor", "Speed", "Beams", "Notes")


class RosterRow(Struct, frozen=True):
    counter: Counter
    cells: tuple[str, ...]
    """Under `HEADINGS`."""


def name_of(counter: Counter) -> str:
    return f"{counter.side} {counter.label}"


def roster(view: BattleView) -> list[RosterRow]:
    board = board_for(view.layout)
    counters = sorted(view.counters, key=lambda c: (c.side is not view.viewer, c.side, c.number))
    return [
        RosterRow(c, (name_of(c), kind_of(c), board.spot_text(c.at), *_strength(c), ", ".join(_notes(c))))
        for c in counters
    ]


def _strength(counter: Counter) -> tuple[str, str, str]:
    ship = counter.ship
    if ship is None:
        return _lost(counter.factor_lost), _lost(counter.speed_lost), "?"
    built = ship.design
    return _left(ship.factor, built.factor), _left(ship.speed, built.speed), _left(ship.beams, built.beams)


def _lost(amount: int) -> str:
    return f"−{amount}" if amount else "?"


def _left(now: int, built: int) -> str:
    return str(now) if now == built else f"{now}/{built}"


def _notes(counter: Counter) -> list[str]:
    ship = counter.ship
    if ship is None:
        seen = {
            f"moved {counter.most_points}": counter.most_points,
            f"fired {counter.most_guns}": counter.most_guns,
        }
        return [*states(counter), *(text for text, amount in seen.items() if amount)]
    facts = {
        f"{ship.goodies} GU": ship.goodies,
        f"tows #{ship.towing}": ship.towing,
        "asteroid damage": ship.asteroid_damage,
    }
    return [*states(counter), *(text for text, holds in facts.items() if holds)]
