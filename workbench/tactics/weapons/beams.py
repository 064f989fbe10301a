"""Whom each ship holds, and where it swings them (rule 10.5)."""

from collections.abc import Iterator, Mapping
from itertools import islice, takewhile

import numpy as np
from msgspec import structs

from workbench.orders.combat import BeamUse, Plot, Swing
from workbench.space.layout import Spot
from workbench.tactics.errands import salvage, uses_beams
from workbench.tactics.situation import Friend, Situation


def with_beams(situation: Situation, plots: Mapping[int, Plot]) -> dict[int, Plot]:
    """The plots, by row, with their holds, swings and tows filled in."""
    given = (number for plot in plots.values() for number in plot.hold or ())
    taken = {situation.foe_numbered[number] for number in given if number in situation.foe_numbered}
    plotted, doomed = set(taken), set[int]()
    strongest_first = sorted(situation.friends, key=lambda friend: -friend.ship.working_beams)
    filled = dict(plots)

    def seize(friend: Friend, holds: tuple[int, ...]) -> None:
        plot = filled[friend.row]
        throws = plots[friend.row].swings is None and friend.guidelines.beams is BeamUse.SWING
        swings = (*(plot.swings or ()), *(_swings(situation, friend, holds, doomed) if throws else ()))
        hold = tuple(dict.fromkeys((*(plot.hold or ()), *holds)))
        filled[friend.row] = structs.replace(plot, hold=hold, swings=swings)

    for friend in strongest_first:
        named = _named(plots[friend.row])
        seize(friend, tuple(_holds(situation, friend, taken)) if named is None else named)
    for friend in strongest_first:
        if _named(plots[friend.row]) is None:
            tries = 1 if situation.house.several_holds == "together" else None
            seize(friend, tuple(islice(_ventures(situation, friend, taken), tries)))
    for friend in strongest_first if situation.house.several_holds != "together" else ():
        if _named(plots[friend.row]) is None:
            # A friend who was to take one of these may be weakened, or seized himself, before he can.
            spare = [situation.contacts[foe].number for foe in _within_grasp(situation, friend, plotted)]
            plot = filled[friend.row]
            filled[friend.row] = structs.replace(
                plot, hold=tuple(dict.fromkeys((*(plot.hold or ()), *spare)))
            )
    for row, wreck in salvage(situation).items():
        if filled[row].tow is None and situation.board.beside(situation.friends[row].at, wreck.at):
            filled[row] = structs.replace(filled[row], tow=wreck.ship.number)
    return filled


def _named(plot: Plot) -> tuple[int, ...] | None:
    """The holds that a plot names itself, or implies by its swings."""
    return tuple(swing.contact for swing in plot.swings) if plot.hold is None and plot.swings else plot.hold


def _within_grasp(situation: Situation, friend: Friend, taken: set[int]) -> list[int]:
    """The foes near enough for its beams, but for those that a friend has begun to capture."""
    if not uses_beams(friend):
        return []
    near: list[int] = np.flatnonzero(situation.gaps[friend.row] <= situation.board.tractor_range).tolist()
    free = ((foe, situation.contacts[foe]) for foe in near if foe not in taken)
    return [
        foe for foe, c in free if c.held_by == friend.at or not (situation.foes_held[foe] and c.held_turns)
    ]


def _reaches(situation: Situation, friend: Friend, foe: int) -> bool:
    return situation.board.in_range(friend.at, situation.contacts[foe].at, situation.board.tractor_range)


def _holds(situation: Situation, friend: Friend, taken: set[int]) -> Iterator[int]:
    """Those that it holds already, then the strongest that its beams can hold."""
    contacts, foes, beams = situation.contacts, situation.foes, friend.ship.working_beams
    near = _within_grasp(situation, friend, taken)
    for foe in sorted(near, key=lambda foe: (contacts[foe].held_by != friend.at, -foes[foe].beams)):
        if (contacts[foe].held_by == friend.at or foes[foe].beams < beams) and _reaches(
            situation, friend, foe
        ):
            beams -= foes[foe].beams * (situation.house.several_holds == "together")
            taken.add(foe)
            yield contacts[foe].number


def _ventures(situation: Situation, friend: Friend, taken: set[int]) -> Iterator[int]:
    """Contacts that look too strong, but may be of a lesser type or damaged already. Trying costs nothing."""
    near = _within_grasp(situation, friend, taken)
    for foe in sorted(near, key=lambda foe: (situation.foes[foe].beams, situation.gaps[friend.row, foe])):
        if _reaches(situation, friend, foe):
            taken.add(foe)
            yield situation.contacts[foe].number


def _swings(
    situation: Situation, friend: Friend, holds: tuple[int, ...], doomed: set[int]
) -> Iterator[Swing]:
    """Each held ship goes into another enemy or, failing that, into a star or planet."""
    for number in holds:
        foe = situation.foe_numbered.get(number)
        if foe is None or foe in doomed:
            continue
        victim = _victim(situation, friend, doomed | {foe})
        if spot := situation.contacts[victim].at if victim is not None else _rock(situation, friend):
            doomed.update({foe} if victim is None else {foe, victim})
            yield Swing(number, spot)


def _victim(situation: Situation, friend: Friend, spared: set[int]) -> int | None:
    near = np.flatnonzero(situation.gaps[friend.row] <= situation.board.tractor_range).tolist()
    victims: list[int] = [foe for foe in near if foe not in spared]
    return max(victims, key=lambda foe: situation.foes[foe].factor, default=None)


def _rock(situation: Situation, friend: Friend) -> Spot | None:
    board, reach = situation.board, situation.board.tractor_range
    near = takewhile(lambda spot: board.distance(friend.at, spot) <= reach, board.spots_round(friend.at))
    rocks = (spot for spot in near if board.on_board(spot) and board.body_at(spot))
    return next((spot for spot in rocks if not board.overlap(friend.at, spot)), None)
