"""Where a campaign stands in the round of a mailing, and the next thing to do."""

from datetime import datetime, timedelta
from enum import StrEnum

from msgspec import Struct

from workbench.ledger.ledger import Ledger
from workbench.ledger.post_records import NoticeKind, StandIn
from workbench.post.captions import weeks_text
from workbench.referee import intray, outtray, running
from workbench.referee.post import deadlines, notices
from workbench.rules.sides import PLAYERS, Side


class MailingStage(StrEnum):
    ORDERS = "Take the orders"
    RUN = "Run the weeks"
    WRITE = "Write the packets"
    SEND = "Send them"
    OVER = "The campaign is over"


class NextStep(Struct, frozen=True):
    stage: MailingStage
    text: str
    notebook: str | None = None


class CampaignStatus(Struct, frozen=True):
    campaign: str
    folder: str
    mailing: int
    week: int
    due: str | None
    """The deadline in ISO form with its zone's offset, or else the words that the packets gave."""
    due_text: str | None
    overdue: bool
    missing: list[Side]
    next: str
    questions: int
    notices: dict[int, str]
    """The open questions, and what else waits for the referee, by number."""


def status(ledger: Ledger, now: datetime) -> CampaignStatus:
    world, schedule = ledger.world, ledger.register.post.schedule
    cover = None if world.outcome else outtray.last_cover(ledger)
    time, words = (cover.deadline, cover.due) if cover else (None, None)
    missing, waiting = [] if world.outcome else running.missing_orders(ledger), notices.open_notices(ledger)
    return CampaignStatus(
        campaign=world.name,
        folder=str(ledger.folder),
        mailing=world.mailing,
        week=world.week,
        due=time.astimezone(deadlines.zone_of(schedule)).isoformat() if time else words,
        due_text=deadlines.time_text(time, schedule) if time else words,
        overdue=bool(time and missing and now > time),
        missing=missing,
        next=next_step(ledger, now).text,
        questions=sum(notice.kind is NoticeKind.QUESTION for notice in waiting),
        notices={notice.number: notices.notice_text(notice) for notice in waiting},
    )


def next_step(ledger: Ledger, now: datetime) -> NextStep:
    world, record, missing = ledger.world, ledger.register, running.missing_orders(ledger)
    if record.post.halt and record.post.halt.step == ledger.head.id and is_playing(ledger):
        return NextStep(MailingStage.RUN, record.post.halt.text, "week")
    if world.is_mid_mailing and not running.weeks_left(ledger):
        if is_playing(ledger):
            return NextStep(
                MailingStage.WRITE, "Nothing: the postmaster writes and sends the packets next.", "mail"
            )
        played = weeks_text(world.mailing_start, world.week - 1)
        return NextStep(
            MailingStage.WRITE, f"Write the packets of mailing {world.mailing}, for {played}.", "mail"
        )
    if not world.is_mid_mailing and (step := _packets_step(ledger, missing)):
        return step
    if world.outcome:
        return NextStep(MailingStage.OVER, f"{world.outcome}. The last packets hold the chronicle.")
    stage = MailingStage.ORDERS if missing else MailingStage.RUN
    if missing and (why := hindrance(ledger, now)):
        return NextStep(stage, why, "week")
    time = time_to_play(ledger) if may_play(ledger) else None
    runs = f" The postmaster runs it from {deadlines.time_text(time, record.post.schedule)}." if time else ""
    if missing:
        whose = " and ".join(f"{side}'s" for side in missing)
        verb = "Wait for" if record.post.mailbox else "Take"
        runs = runs if record.post.schedule.stand_in is not StandIn.WAIT else ""
        return NextStep(stage, f"{verb} {whose} orders for mailing {world.mailing}.{runs}", "week")
    if runs:
        return NextStep(stage, f"Both sides are in for mailing {world.mailing}.{runs}", "week")
    return NextStep(stage, f"Run {weeks_to_run(ledger)}.", "week")


def _packets_step(ledger: Ledger, missing: list[Side]) -> NextStep | None:
    if outtray.last_cover(ledger) is None and len(missing) == len(PLAYERS):
        return NextStep(
            MailingStage.WRITE, "Write the opening packets, once the galaxy is as you want it.", "mail"
        )
    if ledger.register.server and (len(missing) == len(PLAYERS) or bounced(ledger)):
        waiting = [side for side in outtray.unsent(ledger) if side in missing]
        if waiting:
            what = f"mailing {ledger.world.mailing - 1} to {' and '.join(waiting)}"
            by_itself = ledger.register.post.packets_to_send == ledger.head.anchor
            return NextStep(
                MailingStage.SEND, f"{'The postmaster sends' if by_itself else 'Send'} {what}.", "mail"
            )
    return None


def weeks_to_run(ledger: Ledger) -> str:
    return weeks_text(ledger.world.week, ledger.world.week + max(running.weeks_left(ledger), 1) - 1)


def bounced(ledger: Ledger) -> set[Side | None]:
    """The sides whose packet has come back, as far as the referee has not dealt with that."""
    notices = ledger.register.post.notices
    return {notice.side for notice in notices if notice.is_open and notice.kind is NoticeKind.BOUNCED_PACKET}


def is_playing(ledger: Ledger) -> bool:
    post = ledger.register.post
    return post.schedule.play and post.playing == ledger.head.anchor


def may_play(ledger: Ledger) -> bool:
    """A mailing that the referee has begun or taken back himself is his to finish."""
    post, world = ledger.register.post, ledger.world
    is_his = world.is_mid_mailing or post.taken_back == ledger.head.anchor
    return bool(post.mailbox) and post.schedule.play and not (is_his or world.outcome)


def time_to_play(ledger: Ledger) -> datetime | None:
    """When both have had time for second thoughts, or the grace is over, whichever comes first."""
    post, cover, times = ledger.register.post, outtray.last_cover(ledger), []
    if cover and cover.deadline:
        times.append(cover.deadline + timedelta(minutes=post.schedule.grace))
    if not running.missing_orders(ledger):
        arrivals = [filed.arrived for filed in post.order_times.get(ledger.head.anchor, {}).values()]
        if last := max(arrivals, default=post.since):
            times.append(last + timedelta(minutes=post.schedule.delay))
    return min(times, default=None)


def hindrance(ledger: Ledger, now: datetime) -> str | None:
    """Why a mailing whose time has come is not played without a side's orders."""
    missing, time = running.missing_orders(ledger), time_to_play(ledger)
    if not (missing and time and time <= now):
        return None
    late = f"The deadline has passed with no orders from {' or '.join(missing)}"
    if bounced(ledger) & set(missing):
        return f"{late}, whose packet came back. Mend the address and send it again, with a new deadline."
    if not may_play(ledger) or ledger.register.post.schedule.stand_in is StandIn.WAIT:
        return f"{late}. Wait, set a new deadline, or run the mailing without them."
    if intray.inbox_files(ledger):
        return f"{late}, but there is unread mail in the campaign's inbox folder. Read it on the Week page."
    return None
