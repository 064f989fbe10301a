"""Views of the campaign as it is, or as it was at the end of any week."""

from msgspec import structs

from workbench.campaign.journal import Journal
from workbench.campaign.views import view_of
from workbench.campaign.world import World
from workbench.errors import Illegal
from workbench.intel.events import WeekRecord
from workbench.intel.view import Letter, PlayerView
from workbench.ledger import keys
from workbench.ledger.ledger import Ledger
from workbench.ledger.records import CampaignRecord, CoverNote, Step, StepKind
from workbench.rules.sides import PLAYERS, Side, opponent
from workbench.rules.version import RULES_VERSION, changes_since


def steps_until(ledger: Ledger, week: int | None, since_mailing: int = 0) -> list[Step]:
    """Up to the end of that week, with the corrections made after it. Week 0 is the opening."""
    steps = ledger.steps(since_mailing if week is None else 0)
    if week is not None and not steps[0].week - 1 <= week < ledger.head.week:
        played = f"from {steps[0].week - 1}, the opening, to {ledger.head.week - 1}"
        raise Illegal(f"Week {week} has not been played. The weeks run {played}.")
    return [step for step in steps if week is None or step.week <= week + 1]


def world_at(ledger: Ledger, week: int | None) -> World:
    return ledger.world if week is None else _world(ledger, steps_until(ledger, week)[-1])


def journals(ledger: Ledger, steps: list[Step]) -> list[Journal]:
    """One for each week, with the corrections that go with it."""
    weeks: dict[int, Journal] = {}
    for step in steps:
        if step.kind in (StepKind.PLAYED, StepKind.CORRECTED):
            journal = ledger.journal_of(step)
            weeks[journal.week] = (
                weeks[journal.week].followed_by(journal) if journal.week in weeks else journal
            )
    return list(weeks.values())


def records(weeks: list[Journal], side: Side | None) -> tuple[WeekRecord, ...]:
    """A correction that the side was not told of leaves no empty week behind."""
    seen = (journal.record(side) for journal in weeks)
    return tuple(record for record in seen if record.events or record.standings)


def view_at(ledger: Ledger, side: Side | None, week: int | None = None) -> PlayerView:
    """Between mailings, a player's view is that of his last packet; during one, it has the weeks so far."""
    steps = steps_until(ledger, week, ledger.world.mailing - 1)
    world = _world(ledger, steps[-1])
    mailing = world.reported_mailing
    steps = [step for step in steps if step.mailing >= mailing]
    view = structs.replace(
        view_of(world, side), mailing=mailing, weeks=records(journals(ledger, steps), side)
    )
    if world.is_mid_mailing or side is None or side not in PLAYERS:
        return view
    covering = ledger.register.coverings.get(steps[-1].anchor, CoverNote())
    anchor = steps[0].anchor if mailing else None
    return structs.replace(view, letter=letter(ledger, ledger.register, side, mailing, anchor, covering))


def letter(
    ledger: Ledger,
    register: CampaignRecord,
    side: Side,
    mailing: int,
    anchor: int | None,
    covering: CoverNote,
) -> Letter:
    """`anchor` is the one that the mailing's orders hang on."""
    sheets = (
        {} if anchor is None else {player: filed.sheet for player, filed in ledger.orders(anchor).items()}
    )
    enemy = sheets.get(opponent(side))
    press = enemy.press if enemy else ()
    sent_apart = [] if anchor is None else register.post.press.get(anchor, {}).get(opponent(side), [])
    return Letter(
        password=keys.password(register, side),
        dice=keys.proof(register, mailing, sheets),
        next_weeks=covering.next_weeks,
        due=covering.due,
        note=covering.notes.get(side, ""),
        press=(*press, *(line for line in sent_apart if line not in press)),
        email=register.player(side).email,
        referee_email=register.referee_email,
        corrected=covering.corrected,
        paper=register.paper,
        rule_changes=_rule_changes(ledger, mailing),
    )


def _rule_changes(ledger: Ledger, mailing: int) -> tuple[str, ...]:
    """Those since the report before this one. A mailing that is still open will be closed by this version."""
    ends = (step for step in ledger.steps(mailing - 1) if step.kind in (StepKind.OPENING, StepKind.CLOSED))
    versions = {0 if step.kind is StepKind.OPENING else step.mailing: step.rules_version for step in ends}
    now = versions.get(mailing, RULES_VERSION)
    return tuple(changes_since(versions.get(mailing - 1, now), now))


def _world(ledger: Ledger, step: Step) -> World:
    return ledger.world if step == ledger.head else ledger.world_after(step)
