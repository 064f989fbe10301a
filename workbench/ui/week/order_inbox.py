"""Both sides' order boxes, and the mail that is sorted into them."""

from pathlib import Path

from msgspec import Struct

from workbench.errors import Illegal
from workbench.filenames import file_stem, free_path
from workbench.files import write_file, writing
from workbench.ledger.folders import INBOX, UNFILED
from workbench.referee import intray
from workbench.referee.campaign import Campaign
from workbench.referee.post.filing import Filing, MailFate
from workbench.rules.counting import counted
from workbench.rules.sides import Side
from workbench.ui.framework.drafts import Drafts
from workbench.ui.week.order_box import OrderBox

_UPLOADED = "upload-"


class Sorted(Struct, frozen=True):
    """What became of one mail."""

    text: str
    side: Side | None = None
    filed: bool = False


class OrderInbox:
    def __init__(self, campaign: Campaign, drafts: Drafts) -> None:
        self._campaign, self._drafts = campaign, drafts
        self._boxes: dict[Side, OrderBox] = {}
        self._revision = campaign.stored.revision
        self.receipts: list[Path] = []
        """Those of the mail that was last sorted."""

    def box(self, side: Side) -> OrderBox:
        if self._revision != self._campaign.stored.revision:
            self._boxes, self._revision = {}, self._campaign.stored.revision
        if side not in self._boxes:
            self._boxes[side] = OrderBox(self._campaign, side, self._drafts)
        return self._boxes[side]

    @property
    def waiting(self) -> int:
        """The number of files in the inbox."""
        return len(self._campaign.post.inbox_files())

    def drop_in(self, name: str, data: bytes) -> None:
        """Puts an uploaded file in the inbox, under a name that is safe on any disk."""
        safe = ".".join(file_stem(part, "orders") for part in name.rsplit(".", 1))
        write_file(free_path(self._campaign.folder / INBOX / f"{_UPLOADED}{safe}"), data)

    def sort(self, otherwise: Side) -> list[Sorted]:
        """Files each clean mail of the inbox, and puts the others in the boxes to be mended.

        Orders that name no side go in the box of the side that sent them, or else in that of `otherwise`.
        """
        if not self.box(otherwise).is_open:
            raise Illegal("The orders of this mailing are fixed, so the mail waits in the inbox.")
        results = self._campaign.read_inbox()
        filings = (filing for result in results for filing in result.filings)
        self.receipts = [filing.receipt_path for filing in filings if filing.receipt_path]
        return [mail for result in results for mail in self._sort(result, otherwise)]

    def _sort(self, result: intray.InboxResult, otherwise: Side) -> list[Sorted]:
        name = result.name.removeprefix(_UPLOADED)
        if not (result.filings or result.unplaced):
            return [Sorted(f"{result.name} stays in the inbox. {result.refusal}")]
        found = [self._sorted(name, filing) for filing in result.filings]
        found += (self._unplaced(name, one, otherwise) for one in result.unplaced)
        for path in result.left:
            with writing(path):
                (self._campaign.folder / UNFILED).mkdir(exist_ok=True)
                path.replace(free_path(self._campaign.folder / UNFILED / path.name))
        return found

    def _sorted(self, name: str, filing: Filing) -> Sorted:
        box = self.box(filing.side)
        if filing.fate is MailFate.FILED:
            box.show_filed()
        if filing.is_fit(skip_bad=False):
            return Sorted(f"{name}: {filing.summary}", box.side, filed=filing.fate is MailFate.FILED)
        box.load(filing.text)
        if filing.checked.refused:
            return Sorted(
                f"{name}: {box.side}'s orders are refused. {filing.checked.errors[0].message}", box.side
            )
        return Sorted(
            f"{name}: {box.side}'s orders are not filed: {counted(len(filing.errors), 'error')}.", box.side
        )

    def _unplaced(self, name: str, unplaced: intray.Unplaced, otherwise: Side) -> Sorted:
        mail = unplaced.mail
        if mail.refusal or not mail.text.strip():
            return Sorted(str(unplaced.refusal).removeprefix(_UPLOADED))
        sender = self._campaign.post.side_at(mail.envelope.sender)
        side = sender or otherwise
        self.box(side).load(mail.text)
        clue = f", but comes from {sender}'s address" if sender else ""
        return Sorted(f"{name} does not say whose it is{clue}. It is in {side}'s box, not filed.", side)
