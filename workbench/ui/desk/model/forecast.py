"""Ranges and odds in words, before a die is rolled. A side gets a guess at the enemy's defence."""

from msgspec import Struct

from workbench.battle.log import name
from workbench.battle.sight import view
from workbench.battle.state import Combatant
from workbench.intel.battles import Phase
from workbench.rules.counting import counted
from workbench.rules.damage import GUNS_TO_DESTROY
from workbench.rules.odds import Kill, odds_row
from workbench.rules.sides import Side
from workbench.space.board import FAR
from workbench.tactics.estimates import estimate
from workbench.ui.desk.model.plot_editor import PlotEditor
from workbench.ui.desk.model.turn_draft import TurnDraft, up_to


class Die(Struct, frozen=True):
    """A roll that the referee may replace."""

    label: str
    caption: str


def attacks(draft: TurnDraft, viewer: Side | None) -> list[str]:
    """The viewer's attacks as they are laid, each with its ranges, its row and that row's hits."""
    moved = {c.ship.id: c for c in draft.position(Phase.MOVE).combatants}
    board, lines = draft.board(Phase.MOVE), []
    for attack in draft.turn.attacks:
        if viewer in (None, attack.salvos[0].ship[0]):
            ships = ", ".join(
                f"{name(moved[s.ship], viewer)} with {counted(s.guns, 'gun')} "
                f"at range {board.range_text(s.range)}"
                for s in attack.salvos
            )
            target = moved[attack.target]
            lines.append(
                f"{ships} on {name(target, viewer)}: {_odds(draft, viewer, attack.guns, target, True)}."
            )
    return lines


def range_to(editor: PlotEditor, enemy: Combatant) -> str:
    gap = editor.range_to(enemy)
    if gap == FAR:
        return "no line of fire"
    return f"range {editor.board.range_text(gap)}" + (", too far" if gap > editor.gun_range > 0 else "")


def volley_choices(editor: PlotEditor, enemy: Combatant) -> list[tuple[str, int]]:
    """For each number of its guns, the odds that they make together with the rest of its side's."""
    draft, side = editor.draft, editor.ship.side
    joining = (a for a in draft.turn.attacks if a.target == enemy.ship.id and draft.setup.house.combine_fire)
    others = sum(s.guns for a in joining for s in a.salvos if s.ship[0] is side and s.ship != editor.ship.id)
    return [("no guns", 0)] + [
        (f"{counted(guns, 'gun')}: {_odds(draft, editor.viewer, guns + others, enemy)}", guns)
        for guns in range(1, (editor.plot.guns or 0) + 1)
    ]


def dice(draft: TurnDraft, viewer: Side | None, phase: Phase) -> list[Die]:
    """Before the guns fire, only the hits dice, and face down."""
    record, rolled = draft.turn.records.get(viewer), Phase.FIRE in up_to(phase)
    moved = {c.ship.id: c for c in draft.position(Phase.MOVE).combatants}
    rolls = (
        [roll for entry in record.log for roll in entry.rolls] if record and (rolled or not viewer) else []
    )
    listed = []
    for attack in draft.turn.attacks:
        for roll in rolls:
            _, found, what = roll.label.partition(f"{attack.label} ")
            if found and (rolled or what == "hits"):
                face = f": {roll.value}{' by hand' * roll.by_hand}" if rolled or roll.by_hand else ""
                listed.append(Die(roll.label, f"On {name(moved[attack.target], viewer)}, {what}{face}"))
    return listed


def _odds(draft: TurnDraft, viewer: Side | None, guns: int, target: Combatant, in_full: bool = False) -> str:
    if target.ship.design.fragile:
        return f"no roll; one gun stops it, and {GUNS_TO_DESTROY} destroy it" if in_full else "no roll"
    defence = _guessed_defence(draft, viewer, target) if viewer else _defence(draft, target)
    odds = odds_row(guns, defence, draft.setup.house.zero_defence)
    against = f"{guns} to {'a guessed ' if viewer else ''}{defence}"
    if odds is None:
        return f"{against}, below 1:5"
    faces = " ".join("✕" if hits is Kill.DESTROYED else str(hits) for hits in odds.hits)
    key = " (✕ destroys it)" * (Kill.DESTROYED in odds.hits)
    return f"{against}, row {odds.name}" + (f", hits by die {faces}{key}" if in_full else "")


def _defence(draft: TurnDraft, target: Combatant) -> int:
    laid = [attack for attack in draft.turn.attacks if attack.target == target.ship.id]
    if laid:
        return laid[0].defence
    return 0 if target.landed else target.ship.working_factor - (draft.turn.plots[target.ship.id].guns or 0)


def _guessed_defence(draft: TurnDraft, viewer: Side, target: Combatant) -> int:
    counters = view(draft.position(Phase.MOVE), viewer).counters
    guess = estimate(next(counter for counter in counters if counter.at == target.at))
    return 0 if target.landed else guess.factor - guess.guns
