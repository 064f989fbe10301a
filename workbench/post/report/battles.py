"""Each battle in a few lines, and then turn by turn."""

from collections.abc import Iterator

from workbench.intel.battles import LogEntry
from workbench.intel.view import KnownStar
from workbench.post.board.replay_text import REPLOTTED, entry_text, is_routine, reason_in
from workbench.post.board.steps import ReplayStep, steps_of
from workbench.post.board.story import BattleStory
from workbench.post.captions import Atlas
from workbench.post.report.diary import explained
from workbench.post.report.outline import BattleAccount, Block, Folded, Section, Subheading, Tone, lead, plain
from workbench.space.squares import square_text

MOST_PICTURED = 2
"""On paper, the greatest battles show the turn that decided them."""


def battles(stories: list[BattleStory], atlas: Atlas) -> Section:
    blocks: list[Block] = []
    for rank, story in enumerate(stories):
        summary = [lead(f"{heading}:", text) for heading, text in story.summary()]
        blocks += [Subheading(story.title), BattleAccount(summary, steps_of(story), rank < MOST_PICTURED)]
        star = atlas.stars.get(story.square) if story.square else None
        if star and star.system:
            told = list(planets(star))
            marked = told if star.system.by_hand else []
            blocks.append(Folded("The star's planets", told, marked, marked))
    return Section("Battles", blocks)


def planets(star: KnownStar | None) -> Iterator[Block]:
    if not star or not star.system:
        return
    system = star.system
    places = ", ".join(map(square_text, system.planets))
    text = (
        f"Planets: {places}. The one at {square_text(system.value)} holds the star's value."
        if places
        else "The star has no planets, and holds its value itself."
    )
    cards = f" The referee dealt his own cards: {' '.join(system.cards)}." if system.by_hand else ""
    yield plain(text + cards, Tone.ASIDE)


def step_lines(step: ReplayStep) -> Iterator[str]:
    """Its log less the splits, moves and reasons. Of turns with no shot, only the marked plots."""
    for _, record in step.turns:
        yield from [REPLOTTED] * record.replotted
        told = (e for e in record.log if e.fault or (record.shots and not (is_routine(e) or reason_in(e))))
        yield from map(_line, told)


def _line(entry: LogEntry) -> str:
    """The log tells its own dice, so they are listed again only to mark the referee's."""
    return explained(
        entry_text(entry), entry.rule, entry.rolls if any(r.by_hand for r in entry.rolls) else ()
    )
