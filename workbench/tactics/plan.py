"""A side's plots for a turn: moves and splits before anything moves, then volleys and beams (rule 9.1)."""

from collections.abc import Mapping

from msgspec import structs

from workbench.intel.battles import BattleView
from workbench.orders.combat import Plot, Stance
from workbench.rules.house import HouseRules
from workbench.tactics.front import Front
from workbench.tactics.intents import Decision, Intents
from workbench.tactics.prizes import slipping_away
from workbench.tactics.situation import Flags, Friend, Situation
from workbench.tactics.steering.helm import Helm
from workbench.tactics.weapons.beams import with_beams
from workbench.tactics.weapons.gunnery import Gunnery
from workbench.tactics.weapons.splits import Exchange, ordered_guns

NO_PLOT = Plot()


def plan(
    view: BattleView, given: Mapping[int, Plot], house: HouseRules, formed: Intents | None = None
) -> dict[int, Plot]:
    """A plot for each own ship, by number. What is given is kept, and the guidelines fill in the rest.

    Intents that are `formed` already are used again, if that was from this very view.
    """
    intents = formed if formed and formed.situation.view == view else Intents(Situation(view, house))
    situation = intents.situation
    front = Front(situation, intents) if situation.friends and situation.foes else None
    helm = Helm(situation, intents, front)
    plots = {friend.row: given.get(friend.ship.number, NO_PLOT) for friend in situation.friends}
    for friend in sorted(
        situation.friends, key=lambda f: _precedence(f, plots[f.row], intents.decisions[f.row])
    ):
        plots[friend.row] = _moved(helm, situation, friend, plots[friend.row])
    exchange = Exchange(front, helm.spots) if front else None
    for friend in sorted(situation.friends, key=lambda f: -f.ship.guns):
        plots[friend.row] = plot = _split(exchange, friend, plots[friend.row])
        if exchange and friend.row in helm.gunfighters and not plot.guns and exchange.only_draws_fire(friend):
            plots[friend.row] = structs.replace(plot, legs=helm.stand_clear(friend))
    return {friend.ship.number: plots[friend.row] for friend in situation.friends}


def aim(view: BattleView, plots: Mapping[int, Plot], house: HouseRules) -> dict[int, Plot]:
    """After the move: each own ship's plot, with whatever it leaves out of its fire and beams filled in."""
    situation = Situation(view, house)
    if not situation.friends:
        return dict(plots)
    lost = slipping_away(situation)
    rows = {
        f.row: _with_mercy(situation, f, plots.get(f.ship.number, NO_PLOT), lost) for f in situation.friends
    }
    for row, volleys in enumerate(Gunnery(situation, rows).volleys()):
        if rows[row].fire is None:
            rows[row] = structs.replace(rows[row], fire=volleys)
    rows = with_beams(situation, rows)
    return {**plots, **{friend.ship.number: rows[friend.row] for friend in situation.friends}}


def _with_mercy(situation: Situation, friend: Friend, plot: Plot, lost: Flags) -> Plot:
    """A captor's hits stop at a hulk, unless all that it has in range are `lost` as prizes."""
    marks = lost[situation.gaps[friend.row] <= friend.gun_range]
    spares = bool(friend.guidelines.capture and situation.takes_prizes and not (marks.any() and marks.all()))
    return structs.replace(plot, capture=spares) if plot.capture is None else plot


def _precedence(friend: Friend, plot: Plot, decision: Decision) -> tuple[bool, bool, int]:
    """Given moves come first, and escorts and screens last; otherwise the larger ship chooses first."""
    follows = friend.stance is Stance.ESCORT or friend.lays_offal or decision.covers is not None
    return plot.legs is None, follows, -friend.ship.factor


def _moved(helm: Helm, situation: Situation, friend: Friend, plot: Plot) -> Plot:
    if plot.legs is not None:
        helm.follow(friend, plot.legs)
    elif plot.tow and not plot.leave and (legs := helm.fetch(friend, plot.tow)) is not None:
        plot = structs.replace(plot, legs=legs)
    else:
        lands_here = plot.land_gu is not None and any(
            situation.board.beside_body(friend.at, body) for body in situation.view.layout.values
        )
        plot = structs.replace(plot, legs=() if plot.leave or lands_here else helm.steer(friend))
    landing = helm.landings.get(friend.row)
    arrives = landing and situation.board.beside_body(helm.ends[friend.row], landing.planet)
    if landing and arrives and plot.land_gu is None and not (plot.take_off or friend.counter.held_by):
        plot = structs.replace(plot, land_gu=landing.gu)
    if friend.counter.landed and plot.take_off is None and plot.land_gu is None and _restless(friend):
        plot = structs.replace(plot, take_off=True)
    if plot.lay_offal is None and friend.lays_offal:
        plot = structs.replace(plot, lay_offal=not helm.would_mask_the_line(friend))
    return plot


def _restless(friend: Friend) -> bool:
    """A landed ship with nothing more to put down takes off, unless it is to stay where it is."""
    stays = friend.counter.stands or friend.stance is Stance.HOLD_POSITION
    return bool(friend.ship.speed and not stays and not friend.counter.held_by)


def _split(exchange: Exchange | None, friend: Friend, plot: Plot) -> Plot:
    if plot.guns is not None:
        return plot
    most = friend.ship.guns if friend.gun_range and plot.land_gu is None else 0
    named = [volley.guns for volley in plot.fire or ()]
    share = friend.guidelines.guns
    if plot.fire is not None and None not in named and share is None:
        guns = min(sum(guns or 0 for guns in named), most)
    elif not most or exchange is None or (friend.counter.holds_fire and not plot.fire):
        guns = 0
    else:
        guns = (
            ordered_guns(share, most)
            if share
            else max(exchange.best_guns(friend), exchange.could_save_a_friend(friend))
        )
        guns = min(max(guns, sum(guns or 1 for guns in named)), most)
        exchange.count_on(friend, guns)
    return structs.replace(plot, guns=guns)
