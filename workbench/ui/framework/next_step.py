"""Where a campaign stands in the round of a mailing, and what the referee does next."""

from workbench.filenames import file_stem
from workbench.referee.campaign import Campaign
from workbench.referee.post.notices import notice_text
from workbench.referee.post.status import MailingStage as MailingStage
from workbench.referee.post.status import NextStep
from workbench.rules.sides import Side


def next_job(campaign: Campaign) -> NextStep:
    return campaign.post.next_step()


def weeks_to_run(campaign: Campaign) -> str:
    return campaign.post.weeks_to_run


def title(campaign: Campaign) -> str:
    """Its name and, where that does not tell it from a copy, its folder's."""
    folder = campaign.folder.resolve().name
    is_own = folder == file_stem(campaign.name, "campaign")
    return campaign.name if is_own else f"{campaign.name} (in {folder})"


def standing(campaign: Campaign) -> str:
    """A few words for a title bar."""
    if campaign.outcome:
        return f"{title(campaign)}, ended in week {campaign.outcome.week}"
    return f"{title(campaign)}, mailing {campaign.mailing}, before week {campaign.week}"


def notes_to_referee(campaign: Campaign) -> list[str]:
    """The players' open questions, and what the postmaster could not settle."""
    return [notice_text(notice) for notice in campaign.post.open_notices()]


def orders_state(campaign: Campaign, side: Side) -> str:
    if side in campaign.post.filed():
        return "in"
    return "none" if campaign.weeks_run or campaign.outcome else "awaited"
