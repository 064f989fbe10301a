from io import BytesIO
from itertools import groupby

import matplotlib
from matplotlib.collections import CircleCollection, LineCollection, PolyCollection
from matplotlib.figure import Figure

from tests.post.views import midgame
from workbench.post.chart import chart_pdf
from workbench.post.chart.sheet import SHEET, sheet_scene
from workbench.post.drawing.figure import Disc, Words
from workbench.post.packet import packet

ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


def matplotlib_pdf(marks):
    """The same marks, with their labels already placed, in as few collections as their pens allow."""
    figure = Figure(figsize=(17, 22))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, SHEET[0]), ylim=(0, SHEET[1]))
    axes.set_axis_off()
    for (kind, pen), run in groupby(marks, lambda mark: (type(mark), getattr(mark, "pen", None))):
        if kind is Words:
            for words in run:
                style = {"ha": ALIGNMENTS[words.anchor], "weight": "bold" if words.bold else "normal"}
                axes.text(*words.at, words.text, size=words.size, color=words.colour, **style)
        else:
            axes.add_collection(collection(kind, pen, list(run), axes), autolim=False)
    file = BytesIO()
    with matplotlib.rc_context({"pdf.fonttype": 42}):
        figure.savefig(file, format="pdf")
    return file.getvalue()


def collection(kind, pen, marks, axes):
    paint = {"edgecolors": pen.stroke or "none", "facecolors": pen.fill or "none", "linewidths": pen.width}
    if kind is Disc:
        areas, centres = [3.14 * disc.radius**2 for disc in marks], [disc.centre for disc in marks]
        return CircleCollection(areas, offsets=centres, offset_transform=axes.transData, **paint)
    lines = [line for mark in marks for line in mark.lines]
    if pen.fill:
        return PolyCollection(lines, alpha=pen.opacity, **paint)
    return LineCollection(lines, linestyles=[(0, pen.dash or None)], **paint)


def test_chart_against_matplotlib(timed, figure):
    view = midgame()
    marks = list(sheet_scene(view))
    assert chart_pdf(view).startswith(b"%PDF") and matplotlib_pdf(marks).startswith(b"%PDF")
    ours, theirs = timed(lambda: chart_pdf(view), lambda: matplotlib_pdf(marks))
    detail = f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms"
    figure("chart.pdf over matplotlib", ours / theirs, at_most=0.2, detail=detail)


def test_packets_grow_in_step_with_ships(timed, figure):
    few, many = midgame(500, per_fleet=1), midgame(5000, per_fleet=1)
    assert len(many.fleets) == 10 * len(few.fleets)
    small, large = timed(lambda: packet(few), lambda: packet(many), rounds=3)
    detail = f"{large:.2f} s against {small:.2f} s, each ship a fleet under way"
    figure("a packet for 5,000 ships over 500", large / small, at_most=12, detail=detail)
    figure("message.eml with 500 fleets, MB", len(packet(few)["message.eml"]) / 1e6, at_most=3)
