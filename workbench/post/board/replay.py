"""A battle to step through in a browser, offline: inline SVG, a small script, and the explained log."""

from collections.abc import Sequence

from markupsafe import Markup

from workbench.intel.battles import TurnRecord
from workbench.post.board.diagram import ON_A_PHONE, diagram_svg
from workbench.post.board.replay_pdf import replay_pdf
from workbench.post.board.replay_text import (
    REPLOTTED,
    entry_text,
    rolls_text,
    routine_and_rest,
    whose_view,
    with_opening,
)
from workbench.post.board.roster import HEADINGS, roster
from workbench.post.board.steps import ReplayStep, single_step
from workbench.post.templating import asset, templates

__all__ = ["replay_fragment", "replay_html", "replay_pdf", "replay_script", "replay_style", "stepper"]


def replay_style() -> Markup:
    """The CSS that a page with any fragments needs once, inside its `<style>`."""
    return asset("workbench.post.board", "replay.css")


def replay_script() -> Markup:
    """The script that a page needs once, inside a `<script>` after its last fragment.

    Without it, and in print, the turns simply follow one another.
    """
    return asset("workbench.post.board", "replay.js") + asset("workbench.post.board", "zoom.js")


def replay_fragment(records: Sequence[TurnRecord], element_id: str) -> Markup:
    """One battle's turns, in order, as a stepper to put in a page."""
    return stepper(list(map(single_step, records)), element_id)


def stepper(steps: Sequence[ReplayStep], element_id: str, first: int = 0) -> Markup:
    """The steps to page through, open at the one with this index."""
    template = templates("workbench.post.board").get_template("replay_fragment.html")
    html = template.render(
        steps=steps,
        element_id=element_id,
        first=first,
        picture=lambda step: diagram_svg(step.picture, *ON_A_PHONE),
        routine_and_rest=routine_and_rest,
        entry_text=entry_text,
        rolls_text=rolls_text,
        replotted=REPLOTTED,
        roster=roster,
        headings=HEADINGS,
    )
    return Markup(html)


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
