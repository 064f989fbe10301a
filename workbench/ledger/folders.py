"""The names in a campaign's folder."""

from pathlib import Path

LEDGER = "campaign.sqlite"
INBOX, OUTBOX, RECEIPTS, REFEREE, SET_ASIDE = "inbox", "outbox", "receipts", "referee", "set-aside"
FILED, UNFILED = f"{INBOX}/filed", f"{INBOX}/unfiled"
DRAFTS, BACKUPS, POSTMASTER = "drafts", "backups", "postmaster"

MADE_AT_THE_START = (INBOX, OUTBOX)
BACKED_UP = (INBOX, OUTBOX, RECEIPTS, REFEREE, SET_ASIDE)


def of_mailing(campaign: Path, name: str, mailing: int) -> Path:
    """Such as `outbox/003`."""
    return campaign / name / f"{mailing:03}"
