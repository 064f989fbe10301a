"""The computer admiral plays both sides, through the same in-tray and ledger as two players."""

from collections.abc import Callable, Mapping

from msgspec import structs

from workbench.advice.admiral import Temperament, write_orders
from workbench.errors import Illegal
from workbench.referee import intray, outtray
from workbench.referee.campaign import Campaign
from workbench.referee.post.filing import Filing
from workbench.rules.calendar import USUAL_WEEKS
from workbench.rules.sides import PLAYERS, Side


def autoplay(
    campaign: Campaign,
    weeks: int,
    progress: Callable[[int], None] | None = None,
    temperaments: Mapping[Side, Temperament] | None = None,
) -> int:
    """Plays 8 weeks a mailing, and writes the last mailing's packets. Says how many weeks were played."""
    played = play_on(campaign, weeks, progress, temperaments)
    campaign.mail()
    return played


def play_on(
    campaign: Campaign,
    weeks: int,
    progress: Callable[[int], None] | None = None,
    temperaments: Mapping[Side, Temperament] | None = None,
) -> int:
    """As `autoplay`, but it writes no packets and leaves the last mailing open.

    A mailing that is under way is first played out on the orders that it has.
    """
    if weeks < 1:
        raise Illegal("The number of weeks must be 1 or more.")
    campaign.ledger.world.check_not_over()
    first = campaign.week
    while (left := first + weeks - campaign.week) and not campaign.outcome:
        if not (campaign.weeks_run and campaign.weeks_left):
            close_quietly(campaign)
            file_admirals_orders(campaign, temperaments)
        campaign.run(min(left, campaign.weeks_left), progress=progress)
    return campaign.week - first


def close_quietly(campaign: Campaign, next_weeks: int = USUAL_WEEKS) -> None:
    """Closes the mailing, if one is open, and announces the next weeks, without writing any packet."""
    outtray.close(campaign.ledger, outtray.covering_for(campaign.ledger, next_weeks, None, None), {})


def file_admirals_orders(campaign: Campaign, temperaments: Mapping[Side, Temperament] | None = None) -> None:
    """For each side that has no orders filed: a player's own are never replaced."""
    chosen = dict.fromkeys(PLAYERS, Temperament.STEADY) | dict(temperaments or {})
    file_texts(
        campaign, {side: write_orders(campaign.view(side), chosen[side]) for side in campaign.missing_orders}
    )


def file_texts(campaign: Campaign, texts: Mapping[Side, str]) -> list[Filing]:
    """Each is checked like a player's mail, header and password too, but gets no forecast."""
    filings = [
        structs.replace(filing, vouched=True)
        for side, text in texts.items()
        for filing in intray.examine(
            campaign.ledger, text.encode(), f"Admiral of {side}", None, forecast=False
        )
    ]
    if filings:
        intray.file(campaign.ledger, filings, skip_bad=False)
    return filings
