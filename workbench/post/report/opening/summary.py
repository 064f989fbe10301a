"""The report's opening: what matters, kept short however much happened."""

from collections.abc import Iterator

from workbench.intel.view import Letter, Outcome, PlayerView
from workbench.post.board.story import BattleStory
from workbench.post.captions import Atlas, weeks_text
from workbench.post.report.holdings import own_stars
from workbench.post.report.opening.decisions import decisions
from workbench.post.report.opening.news import news
from workbench.post.report.opening.war import how_the_war_stands
from workbench.post.report.outline import (
    Block,
    Bullets,
    Paragraph,
    Prose,
    Section,
    Subheading,
    Tone,
    lead,
    plain,
)


def summary(view: PlayerView, letter: Letter, battles: list[BattleStory]) -> Section:
    blocks = [*_notices(view, letter), *how_the_war_stands(view), *_news(view, battles)]
    if letter.note.strip():
        blocks += [Subheading("From the referee"), plain(letter.note.strip(), Tone.QUOTE)]
    if not view.outcome:
        blocks += [*decisions(view), _next_orders(view, letter)]
    return Section("At a glance", blocks)


def _notices(view: PlayerView, letter: Letter) -> Iterator[Block]:
    if letter.corrected:
        rest = f"It replaces the report of mailing {view.mailing} that you had before. Use only this packet."
        yield Paragraph(lead("This is a corrected report.", rest), Tone.NOTICE)
    if letter.rule_changes:
        rest = 'The referee has a newer workbench. The report lists what differs under "Changed rules".'
        yield Paragraph(lead("The rules have changed.", rest), Tone.NOTICE)
    if view.outcome:
        yield Paragraph(_verdict(view, view.outcome), Tone.NOTICE)


def _verdict(view: PlayerView, outcome: Outcome) -> Prose:
    winner = "you have" if outcome.winner is view.side else f"{outcome.winner} has"
    result = f"{winner} won" if outcome.winner else "it is a draw"
    reason = outcome.reason[:1].upper() + outcome.reason[1:].rstrip(".")
    rest = (
        "This is the last packet. Its chronicle.html tells the whole war, with nothing hidden of either side."
    )
    return lead(f"The campaign ended in week {outcome.week}: {result}.", f"{reason}. {rest}")


def _news(view: PlayerView, battles: list[BattleStory]) -> Iterator[Block]:
    if view.weeks:
        yield Subheading(f"The news of {weeks_text(view.weeks[0].week, view.weeks[-1].week)}")
        items = news(view, battles)
        yield Bullets(items) if items else plain("Nothing was gained, lost or sighted.")
    elif view.mailing:
        yield plain("No week has been played since the last report.")
    else:
        home = next((star.at for star in own_stars(view) if star.home_of), None)
        where = f"Your home is {Atlas(view).where(home)}. " if home else ""
        advice = "The price list and a guide to orders end this report, and handbook.pdf explains the game."
        yield plain(where + advice)


def _next_orders(view: PlayerView, letter: Letter) -> Paragraph:
    weeks = weeks_text(view.week, view.week + letter.next_weeks - 1)
    due = f", due {letter.due}" if letter.due else ""
    how = "Give them on the chart in report.html, or write them in orders.txt, which has your header."
    return Paragraph(lead(f"Next: orders for mailing {view.mailing + 1}, {weeks}{due}.", how), Tone.NOTICE)
