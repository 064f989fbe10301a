"""The chronicle's page: inline SVG and a small script, the same bytes for the same history."""

from itertools import groupby

import msgspec

from workbench.intel.view import PlayerView
from workbench.post.board.counters import LIVERIES
from workbench.post.board.replay import replay_fragment, replay_script, replay_style
from workbench.post.captions import SECRET, one_line
from workbench.post.chronicle import plots
from workbench.post.chronicle.annals import Annals
from workbench.post.chronicle.battles import chief_battles, turning_points
from workbench.post.templating import asset, templates
from workbench.rules.calendar import game_date
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH
from workbench.space.zones import Zone

_PACKAGE = "workbench.post.chronicle"


def chronicle_html(annals: Annals) -> bytes:
    view, weeks = annals.view, [position.week for position in annals.positions]
    drawn, (battles, battles_fought) = plots.plots(view.weeks, weeks[0], weeks[-1]), chief_battles(view)
    history = {
        "positions": annals.positions,
        "dates": [f"the {game_date(week)}" if week else "the opening" for week in weeks],
        "values": [plot.values for plot in drawn],
        "span": [plots.LEFT, plots.RIGHT],
        "height": CHART_HEIGHT,
    }
    page = (
        templates(_PACKAGE)
        .get_template("chronicle.html")
        .render(
            view=view,
            name=one_line(view.campaign),
            secret=None if view.outcome else SECRET,
            weeks=weeks,
            size=(CHART_WIDTH, CHART_HEIGHT),
            zones=[(zone, _outline(zone)) for zone in view.zones],
            labels=_labels(view),
            liveries=LIVERIES,
            plots=drawn,
            frame=plots,
            turning_points=turning_points(view),
            battles=[
                (battle, replay_fragment(battle.turns, f"battle-{n}")) for n, battle in enumerate(battles)
            ],
            battles_fought=battles_fought,
            history=msgspec.to_builtins(history, str_keys=True),
            style=asset(_PACKAGE, "chronicle.css") + replay_style(),
            script=asset(_PACKAGE, "chronicle.js") + replay_script(),
        )
    )
    return page.encode()


def _labels(view: PlayerView) -> list[tuple[str, int, int]]:
    """Each yard's name above it, or below it where the edge or another name is in the way."""
    labels: list[tuple[str, int, int]] = []
    for star in (star for star in view.stars if star.is_yard):
        x, y = min(max(star.at[0], 14), CHART_WIDTH - 14), CHART_HEIGHT - 3 - star.at[1]
        is_crowded = y < 5 or any(abs(x - x2) < 26 and abs(y - y2) < 5 for _, x2, y2 in labels)
        labels.append((star.place.label, x, y + 11 if is_crowded else y))
    return labels


def _outline(zone: Zone) -> str:
    """An SVG path with a rectangle for each run of squares up a column. North is up."""
    runs = groupby(enumerate(zone.squares), key=lambda item: (item[1][0], item[1][1] - item[0]))
    columns = ([square for _, square in run] for _, run in runs)
    return "".join(
        f"M{run[0][0] - 0.5} {CHART_HEIGHT - run[-1][1] + 0.5}h1v{len(run)}h-1z" for run in columns
    )
