"""Whom each ship holds, and where it swings them (rule 10.5)."""

from collections.abc import Iterator, Mapping
from itertools import takewhile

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
    doomed: set[int] = set()
    filled = dict(plots)
    for friend in sorted(situation.friends, key=lambda friend: -friend.ship.working_beams):
        plot = plots[friend.row]
        if plot.hold is None:
            swung = [swing.contact for swing in plot.swings or ()]
            plot = structs.replace(plot, hold=tuple(swung) or tuple(_holds(situation, friend, taken)))
        if plot.swings is None:
            swings = friend.guidelines.beams is BeamUse.SWING
            plot = structs.replace(
                plot, swings=tuple(_swings(situation, friend, plot, doomed)) if swings else ()
            )
        filled[friend.row] = plot
    for row, wreck in salvage(situation).items():
        if filled[row].tow is None and situation.board.beside(situation.friends[row].at, wreck.at):
            filled[row] = structs.replace(filled[row], tow=wreck.ship.number)
    return filled


def _holds(situation: Situation, friend: Friend, taken: set[int]) -> Iterator[int]:
    """Those that it holds already, then the strongest that its beams left over can hold."""
    board, contacts = situation.board, situation.contacts
    near = np.flatnonzero(situation.gaps[friend.row] <= board.tractor_range).tolist()
    if not near or not uses_beams(friend):
        return
    beams = friend.ship.working_beams
    for foe in sorted(near, key=lambda foe: (contacts[foe].held_by != friend.at, -situation.foes[foe].beams)):
        holder = contacts[foe].held_by
        theirs = holder != friend.at and holder in situation.friend_at
        too_strong = holder != friend.at and situation.foes[foe].beams >= beams
        if foe in taken or theirs or too_strong:
            continue
        if board.in_range(friend.at, contacts[foe].at, board.tractor_range):
            beams -= situation.foes[foe].beams
            taken.add(foe)
            yield contacts[foe].number


def _swings(situation: Situation, friend: Friend, plot: Plot, doomed: set[int]) -> Iterator[Swing]:
    """Each held ship goes into another enemy or, failing that, into a star or planet."""
    for number in plot.hold or ():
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
