"""The sections of an outline as HTML, for the report's page to frame. They need no script to be read."""

import re
from itertools import count

from markupsafe import Markup
from msgspec import Struct

from workbench.post.board.replay import replay_script, replay_style, stepper
from workbench.post.report.outline import BattleAccount, Outline, Section
from workbench.post.templating import asset, templates

_PACKAGE = "workbench.post.report"


class SectionHtml(Struct, frozen=True):
    id: str
    title: str
    html: Markup
    """A whole `<section>`."""


def sections_html(outline: Outline) -> list[SectionHtml]:
    template, numbers = templates(_PACKAGE).get_template("section.html"), count(1)

    def turns(battle: BattleAccount) -> Markup:
        return stepper(battle.steps, f"battle-{next(numbers)}")

    def rendered(section: Section) -> SectionHtml:
        slug = re.sub(r"\W+", "-", section.title.lower())
        html = template.render(id=slug, section=section, stepper=turns)
        return SectionHtml(slug, section.title, Markup(html))

    return list(map(rendered, outline.sections))


def sections_style() -> Markup:
    """It uses the page's `--accent` colour."""
    return asset(_PACKAGE, "sections.css") + replay_style()


def sections_script() -> Markup:
    """To run once, after the last section."""
    return replay_script()
