"""The second half of a turn's plots: volleys and beams, chosen after the move (rules 10.2, 10.5)."""

from collections.abc import Mapping

from msgspec import structs

from workbench.intel.battles import BattleView
from workbench.orders.combat import Plot
from workbench.rules.house import HouseRules
from workbench.tactics.beams import with_beams
from workbench.tactics.gunnery import Gunnery
from workbench.tactics.situation import Friend, Situation


def aim(view: BattleView, plots: Mapping[int, Plot], house: HouseRules) -> dict[int, Plot]:
    """Each own ship's plot, by number, with whatever it leaves out of its fire and beams filled in."""
    situation = Situation(view, house)
    if not situation.friends:
        return dict(plots)
    rows = {f.row: _with_mercy(f, plots.get(f.ship.number, Plot())) for f in situation.friends}
    for row, volleys in enumerate(Gunnery(situation, rows).volleys()):
        if rows[row].fire is None:
            rows[row] = structs.replace(rows[row], fire=volleys)
    rows = with_beams(situation, rows)
    return {**plots, **{friend.ship.number: rows[friend.row] for friend in situation.friends}}


def _with_mercy(friend: Friend, plot: Plot) -> Plot:
    return structs.replace(plot, capture=bool(friend.guidelines.capture)) if plot.capture is None else plot
