"""The two players and the three independent groups (rule 1.1)."""

from enum import StrEnum

from workbench.errors import Unreadable, did_you_mean


class Side(StrEnum):
    PHROG = "Phrog"
    TODE = "Tode"
    PIRATE = "Pirate"
    BUCCANEER = "Buccaneer"
    ANDROID = "Android"


PLAYERS = (Side.PHROG, Side.TODE)
GROUPS = (Side.PIRATE, Side.BUCCANEER, Side.ANDROID)


def opponent(player: Side) -> Side:
    return Side.TODE if player is Side.PHROG else Side.PHROG


def side_named(name: str, among: tuple[Side, ...] = PLAYERS + GROUPS) -> Side:
    for side in among:
        if side.casefold() == name.strip().casefold():
            return side
    hint = did_you_mean(name, among) or f" Choose from {', '.join(among)}."
    raise Unreadable(f'There is no side "{name}" here.{hint}')
