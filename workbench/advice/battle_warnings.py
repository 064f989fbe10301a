"""Warnings that come of the battles in sight, which the forecast's world does not have."""

from collections.abc import Iterator

from workbench.advice.addressees import TaskLines, fleets_meant
from workbench.advice.forecast import Forecast
from workbench.campaign.power import stem
from workbench.intel.battles import BattleView, Counter
from workbench.intel.fleets import Fleet
from workbench.intel.view import PlayerView
from workbench.orders.combat import Plot
from workbench.orders.sheet import Build, OrderSheet, Problem, ToShips, branches
from workbench.orders.standing import OnMeeting, Option, Standing
from workbench.rules.counting import counted
from workbench.rules.ships import SHIP_TYPES, Ship
from workbench.space.board import Board
from workbench.space.boards import board_for
from workbench.space.squares import square_text
from workbench.tactics.estimates import estimate


def battles_ahead(view: PlayerView, sheet: OrderSheet, forecast: Forecast) -> Iterator[Problem]:
    """A fleet that is sent into a battle, and would wait outside it (rule 8.3) or make off (rule 9.7)."""
    fleets, lines = {fleet.name: fleet for fleet in view.fleets}, TaskLines(sheet)
    fought = (met.board for met in view.contacts if met.fighting)
    battles = {fleets[c.fleet].at: seen for seen in fought for c in seen.counters if c.fleet in fleets}
    for outlook in forecast.outlooks if battles else ():
        ends = [*(place.at for place, _ in outlook.arrivals), *outlook.route[-1:]]
        at, line = next((end for end in ends if end in battles), None), lines.of(outlook.fleet)
        if not (at and line):
            continue
        fleet = fleets.get(outlook.fleet)
        standing = _standing(view, sheet, outlook.fleet, fleet)
        guns = fleet.guns if fleet else _guns_built(sheet, outlook.fleet)
        is_to_flee = standing.guidelines and standing.guidelines.shuns_battle
        if is_to_flee or _may_retreat(standing.on_meeting, fleet):
            remedy = "in battle usual move" if is_to_flee else "on meeting attack"
            message = (
                f"While the battle at {square_text(at)} lasts, {outlook.fleet} waits outside it if it would "
                f'run from that enemy (rule 8.3). To send it in, add "{remedy}".'
            )
            yield Problem(line.number, line.text, message)
        elif not (standing.guidelines and standing.guidelines.manoeuvre) and _is_weaker(battles[at], guns):
            message = (
                f"The enemy at {square_text(at)} looks the stronger, and {outlook.fleet} makes off if it is "
                'outmatched (rule 9.7). For a fight whatever the odds, add "in battle close".'
            )
            yield Problem(line.number, line.text, message)


def _standing(view: PlayerView, sheet: OrderSheet, name: str, fleet: Fleet | None) -> Standing:
    """The standing orders of the fleet of this name, which the orders may have yet to make."""
    own, usual = fleet.standing if fleet else Standing(), view.defaults
    for order in (line.order for line in sheet.lines):
        if isinstance(order, ToShips) and order.standing:
            names = {(part.fleet or "").casefold() for part in order.ships.parts}
            if order.ships.is_all:
                usual = order.standing.over(usual)
            elif {name.casefold(), stem(name.casefold())} & names or fleet in fleets_meant(view, order.ships):
                own = order.standing.over(own)
    return own.over(usual)


def _guns_built(sheet: OrderSheet, name: str) -> int:
    orders = (order for line in sheet.lines for order in branches(line.order))
    builds = (order for order in orders if isinstance(order, Build) and order.fleet == name)
    designs = ((count, SHIP_TYPES[kind]) for build in builds for count, kind in build.ships)
    return sum(count * design.factor for count, design in designs if design.armed)


def _is_weaker(seen: BattleView, guns: int) -> bool:
    """With the friends who are there already."""
    ours = sum(c.ship.guns for c in seen.counters if c.ship) + guns
    guesses = (estimate(counter) for counter in seen.counters if not counter.ship)
    return sum(guess.factor for guess in guesses if guess.gun_range) > ours


def _may_retreat(order: OnMeeting | None, fleet: Fleet | None) -> bool:
    if order is None:
        return fleet is not None and not fleet.guns
    return order.option is Option.RETREAT or bool(order.condition and _may_retreat(order.alternative, fleet))


def bad_plots(view: PlayerView, sheet: OrderSheet) -> Iterator[Problem]:
    """Those for the coming week, since only its board is known."""
    plots = [
        (line, order.ships, order.plot)
        for line in sheet.lines
        for order in branches(line.order)
        if isinstance(order, ToShips) and order.plot and (line.week or view.week) == view.week
    ]
    for seen in (met.board for met in view.contacts if plots):
        board = board_for(seen.layout, view.house, seen.offal)
        for line, ships, plot in plots:
            numbers = {number for part in ships.parts for number in part.numbers}
            numbers |= {ship.number for fleet in fleets_meant(view, ships) for ship in fleet.ships}
            own = ((c, c.ship) for c in seen.counters if c.ship and c.number in numbers)
            for counter, ship in own:
                for fault in _faults(board, seen, counter, ship, plot):
                    yield Problem(line.number, line.text, f"#{ship.number} {fault}.")


def _faults(board: Board, seen: BattleView, counter: Counter, ship: Ship, plot: Plot) -> Iterator[str]:
    is_fixed = bool(counter.held_by or counter.towed_by or counter.landed)
    walk = board.walk(counter.at, counter.heading, ship.points, () if is_fixed else plot.legs or ())
    if plot.legs and is_fixed:
        yield "is held, towed or landed, so it will not move (rules 9.5, 10.5)"
    elif walk.fault:
        stop = board.spot_text(walk.end)
        yield f"will have its move cut short at {stop}: {walk.fault.text} (rule {walk.fault.rule})"
    fired = sum(volley.guns or 0 for volley in plot.fire or ())
    if max(plot.guns or 0, fired) > ship.guns:
        yield f"has only {counted(ship.guns, 'gun')} (rule 4.1)"
    elif plot.guns is not None and fired > plot.guns:
        yield f"mans {counted(plot.guns, 'gun')}, and so cannot fire {fired} (rule 10.2)"
    reach = ship.design.gun_range + ship.points * (plot.legs is None)
    targets = {volley.contact for volley in plot.fire or ()}
    for contact in (c for c in seen.counters if not c.ship and c.number in targets):
        if board.distance(walk.end, contact.at) > reach + estimate(contact).top_speed:
            yield f"will be out of range of contact {contact.number}, wherever that moves (rule 10.1)"
