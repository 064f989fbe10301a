"""The chronicle's page: inline SVG and a small script, the same bytes for the same history."""

import msgspec
from markupsafe import Markup

from workbench.intel.view import PlayerView
from workbench.post.board.replay import replay_script, replay_style, stepper
from workbench.post.captions import SECRET, one_line
from workbench.post.chart.svg import SCREEN, SQUARE_IN_SVG
from workbench.post.chronicle import plots
from workbench.post.chronicle.annals import Annals
from workbench.post.chronicle.battles import chief_battles, turning_points
from workbench.post.drawing.colours import SIDE_COLOURS
from workbench.post.drawing.figure import Box
from workbench.post.drawing.labels import ANY_DISTANCE, Label, Lettering
from workbench.post.drawing.svg import svg_elements
from workbench.post.templating import asset, templates
from workbench.rules.calendar import game_date
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH
from workbench.space.zones import Zone, runs

_PACKAGE = "workbench.post.chronicle"
_YARD_RADIUS = 3 * SCREEN.scale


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
            colours=SIDE_COLOURS,
            plots=drawn,
            frame=plots,
            turning_points=turning_points(view),
            battles=[
                (battle, stepper(battle.steps, f"battle-{n}", battle.deciding))
                for n, battle in enumerate(battles)
            ],
            battles_fought=battles_fought,
            history=msgspec.to_builtins(history, str_keys=True),
            style=asset(_PACKAGE, "chronicle.css") + replay_style(),
            script=asset(_PACKAGE, "chronicle.js") + replay_script(),
        )
    )
    return page.encode()


def _labels(view: PlayerView) -> Markup:
    """The yards' names, in the measure of the chart's own SVG."""
    lettering = Lettering(SCREEN.box)
    yards = {star.place.label: SCREEN.point(*star.at) for star in view.stars if star.is_yard}
    for at in yards.values():
        lettering.keep_clear(Box.around([at], _YARD_RADIUS))
    for name, at in yards.items():
        lettering.place(Label(at, _YARD_RADIUS, name, 4.2 * SCREEN.scale, rings=ANY_DISTANCE))
    shift = f"translate(0.5 {CHART_HEIGHT + 0.5}) scale({1 / SQUARE_IN_SVG:.6f})"
    return Markup('<g transform="{}">{}</g>').format(shift, svg_elements(lettering.marks()))


def _outline(zone: Zone) -> str:
    """An SVG path with a rectangle for each run of squares up a column. North is up."""
    return "".join(
        f"M{x - 0.5} {CHART_HEIGHT - north + 0.5}h1v{north - south + 1}h-1z"
        for (x, south), (_, north) in runs(set(zone.squares))
    )
