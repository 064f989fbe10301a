"""Where a campaign stands in the round of a mailing, and what the referee does next."""

from enum import StrEnum

from msgspec import Struct

from workbench.post.captions import weeks_text
from workbench.referee.campaign import Campaign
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


def next_job(campaign: Campaign) -> NextStep:
    mailing, missing = campaign.mailing, campaign.missing_orders
    if campaign.weeks_run and not campaign.weeks_left:
        played = weeks_text(campaign.week - campaign.weeks_run, campaign.week - 1)
        return NextStep(MailingStage.WRITE, f"Write the packets of mailing {mailing}, for {played}.", "mail")
    if not campaign.weeks_run and len(missing) == len(PLAYERS):
        if campaign.post.last_cover_note is None:
            return NextStep(
                MailingStage.WRITE, "Write the opening packets, once the galaxy is as you want it.", "mail"
            )
        if campaign.post.server and (waiting := campaign.post.unsent()):
            return NextStep(
                MailingStage.SEND, f"Send mailing {mailing - 1} to {' and '.join(waiting)}.", "mail"
            )
    if campaign.outcome:
        return NextStep(MailingStage.OVER, f"{campaign.outcome}. The last packets hold the chronicle.")
    if missing:
        whose = " and ".join(f"{side}'s" for side in missing)
        return NextStep(MailingStage.ORDERS, f"Take {whose} orders for mailing {mailing}.", "week")
    return NextStep(MailingStage.RUN, f"Run {weeks_to_run(campaign)}.", "week")


def weeks_to_run(campaign: Campaign) -> str:
    return weeks_text(campaign.week, campaign.week + max(campaign.weeks_left, 1) - 1)


def standing(campaign: Campaign) -> str:
    """A few words for a title bar."""
    if campaign.outcome:
        return f"{campaign.name}, ended in week {campaign.outcome.week}"
    return f"{campaign.name}, mailing {campaign.mailing}, before week {campaign.week}"


def notes_to_referee(campaign: Campaign) -> list[str]:
    """The `Referee:` lines of this mailing's orders."""
    filed = campaign.post.filed()
    return [f"{side} writes: {note}" for side, orders in filed.items() for note in orders.sheet.to_referee]


def orders_state(campaign: Campaign, side: Side) -> str:
    if side in campaign.post.filed():
        return "in"
    return "none" if campaign.weeks_run or campaign.outcome else "awaited"
