"""A battle to step through in a browser, offline: inline SVG, a small script, and the explained log."""

from collections.abc import Sequence

from markupsafe import Markup

from workbench.intel.battles import TurnRecord
from workbench.post.board.diagram import diagram_svg
from workbench.post.board.replay_pdf import replay_pdf
from workbench.post.board.replay_text import (
    rolls_text,
    routine_and_rest,
    turn_title,
    whose_view,
    with_opening,
)
from workbench.post.board.roster import HEADINGS, roster
from workbench.post.templating import asset, templates

__all__ = ["replay_fragment", "replay_html", "replay_pdf", "replay_script", "replay_style"]


def replay_style() -> Markup:
    """The CSS that a page with any fragments needs once, inside its `<style>`."""
    return asset("workbench.post.board", "replay.css")


def replay_script() -> Markup:
    """The script that a page needs once, inside a `<script>` after its last fragment.

    Without it, and in print, the turns simply follow one another.
    """
    return asset("workbench.post.board", "replay.js")


def replay_fragment(records: Sequence[TurnRecord], element_id: str) -> Markup:
    """One battle's turns, in order, as a stepper to put in a page."""
    template = templates("workbench.post.board").get_template("replay_fragment.html")
    return Markup(template.render(turns=list(map(_turn, records)), element_id=element_id, headings=HEADINGS))


def replay_html(records: Sequence[TurnRecord], title: str = "Battle", outcome: str = "") -> bytes:
    """A whole page, from the opening position on."""
    page = templates("workbench.post.board").get_template("replay.html")
    return page.render(
        title=title,
        outcome=outcome,
        whose=whose_view(records),
        fragment=replay_fragment(with_opening(records), "battle"),
        style=replay_style(),
        script=replay_script(),
    ).encode()


def _turn(record: TurnRecord) -> dict[str, object]:
    routine, rest = routine_and_rest(record)
    return {
        "title": turn_title(record),
        "picture": diagram_svg(record),
        "routine": routine,
        "log": [(entry, rolls_text(entry)) for entry in rest],
        "roster": roster(record.after),
        "record": record,
    }
