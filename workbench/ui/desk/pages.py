"""The roster and the explained log, as HTML in which text stays text."""

from collections.abc import Iterable, Iterator
from itertools import islice

from markupsafe import Markup

from workbench.intel.battles import BattleView, Goal, LogEntry, Phase, TurnRecord
from workbench.post.board.replay_text import REPLOTTED, entry_text
from workbench.post.board.roster import roster
from workbench.post.drawing.colours import SIDE_COLOURS
from workbench.space.layout import Spot
from workbench.ui.desk.model import forecast
from workbench.ui.desk.model.state import DeskState
from workbench.ui.desk.model.turn_draft import up_to

MOST_LINES = 500
_HEADINGS = ("Ship", "Type", "Factor", "Speed", "Beams", "Notes")


def roster_page(view: BattleView, selected: Spot | None = None) -> Markup:
    lines = [Markup("<tr>{}</tr>").format(_cells("th", _HEADINGS))]
    for row in roster(view)[:MOST_LINES]:
        called, kind, _, *rest = row.cells
        swatch = Markup('<i style="background:{}"></i>{}').format(
            SIDE_COLOURS[row.counter.side].fill, called if row.counter.ship else row.counter.label
        )
        css = "sc-picked" if row.counter.at == selected else ""
        lines.append(Markup('<tr class="{}">{}</tr>').format(css, _cells("td", (swatch, kind, *rest))))
    return Markup('<table class="sc-table">{}</table>').format(Markup().join(lines))


def log_lines(state: DeskState) -> Iterator[tuple[str, str]]:
    """Each line's rule and text, newest turn and phase first. A heading has no rule."""
    draft, record, phase = state.draft, state.record, state.phase
    if draft and record:
        turn = record.after.turn
        if phase is Phase.MOVE and (attacks := forecast.attacks(draft, state.viewer)):
            yield "", f"Turn {turn}: about to fire"
            yield from (("10.2", line) for line in attacks)
        if phase is not Phase.PLOT:
            yield from _phases(turn, [entry for entry in _log(state, record) if entry.phase in up_to(phase)])
    for earlier in reversed(state.earlier):
        yield from _phases(earlier.after.turn, _log(state, earlier))


def log_page(state: DeskState) -> Markup:
    lines = [
        Markup("<p><b>{}</b>{}</p>").format(rule, text) if rule else Markup("<h4>{}</h4>").format(text)
        for rule, text in islice(log_lines(state), MOST_LINES + 1)
    ]
    if len(lines) > MOST_LINES:
        lines[-1] = Markup("<h4>The rest of the log is in the PDF and the HTML replay.</h4>")
    return Markup().join(lines) or Markup('<div class="sc-note">The log begins with the first move.</div>')


def mission_text(view: BattleView) -> str:
    """What the battle is fought for, and how that stands."""
    mission = view.mission
    if mission is None:
        return ""
    limit = f" by turn {mission.turns}" if mission.turns else ""
    if mission.goal is Goal.DESTROY:
        return f"Destroy or capture every enemy ship{limit}."
    if mission.goal is Goal.STAR:
        return f"{mission.runners[0]} must land a merchant on a ringed planet{limit}."
    return " ".join(
        f"{side} has {view.escaped.get(side, 0)} of {mission.needed} merchants off the far end{limit}."
        for side in mission.runners
    )


def _log(state: DeskState, record: TurnRecord) -> list[LogEntry]:
    """Where people play, the plots that were changed at the desk are their own."""
    changed = record.replotted and state.is_refereed
    return [LogEntry(Phase.PLOT, "9.7", REPLOTTED)] * changed + list(record.log)


def _phases(turn: int, log: Iterable[LogEntry]) -> Iterator[tuple[str, str]]:
    entries = list(log)
    for phase in reversed(Phase):
        if lines := [(entry.rule, entry_text(entry)) for entry in entries if entry.phase is phase]:
            yield "", f"Turn {turn}: {phase}"
            yield from lines


def _cells(tag: str, cells: Iterable[str]) -> Markup:
    return Markup().join(Markup("<{0}>{1}</{0}>").format(tag, cell) for cell in cells)
