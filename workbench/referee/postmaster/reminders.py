"""A word to each player whose orders are not in as the deadline nears."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from textwrap import fill

from workbench.ledger.ledger import Ledger
from workbench.ledger.post_records import MailKind, Outgoing, StandIn
from workbench.referee import outtray, running
from workbench.referee.post import deadlines, outgoing, status

_WITHOUT_THEM = {
    StandIn.OLD_ORDERS: "Without them, the mailing is played and your fleets go on with their old orders.",
    StandIn.ADMIRAL: "Without them, the mailing is played and the computer writes your orders.",
}


def remind(ledger: Ledger, now: datetime) -> Iterator[str]:
    """Once for each deadline. It does not say whether the enemy is in."""
    post, cover, mailing = ledger.register.post, outtray.last_cover(ledger), ledger.world.mailing
    schedule = post.schedule
    if not (cover and cover.deadline and schedule.remind) or ledger.world.outcome:
        return
    ahead = timedelta(minutes=min(schedule.remind, schedule.every / 2 or schedule.remind))
    is_time = cover.deadline - ahead <= now < cover.deadline + timedelta(minutes=schedule.grace)
    if not is_time or post.packets_to_send == ledger.head.anchor:
        return
    due = deadlines.time_text(cover.deadline, schedule)
    body = (
        f"Your orders for mailing {mailing} are not in. They are due {due}. "
        f"{_WITHOUT_THEM.get(schedule.stand_in, '') if status.may_play(ledger) else ''}",
        "Orders are in only once a receipt has said that they are filed. To give none, send the header from "
        'your latest orders.txt and the line "no new orders".',
    )
    for side in running.missing_orders(ledger):
        key = f"reminder {ledger.head.anchor} {side} {cover.deadline.isoformat()}"
        if key not in post.queued and side not in status.bounced(ledger):
            subject = outgoing.subject(ledger, f"{side}'s orders for mailing {mailing} are due")
            mail = Outgoing(key, MailKind.REMINDER, side, subject, "\n\n".join(map(fill, body)) + "\n")
            with ledger.writing(f"The postmaster reminds {side}.") as change:
                outgoing.queue(change.register, mail, now)
            yield f"{side} is reminded."
