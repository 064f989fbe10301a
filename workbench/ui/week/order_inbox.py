"""Both sides' order boxes, and the mail that is sorted into them."""

from pathlib import Path

from msgspec import Struct

from workbench.errors import Illegal, Refusal
from workbench.filenames import file_stem, free_path
from workbench.files import read_bytes, write_file, writing
from workbench.ledger.folders import INBOX, UNFILED
from workbench.orders.limits import MESSAGE_BYTES
from workbench.orders.parser import read_header
from workbench.post.mail.incoming.read import read_mail
from workbench.referee import intray
from workbench.referee.campaign import Campaign
from workbench.rules.counting import counted
from workbench.rules.sides import PLAYERS, Side
from workbench.ui.framework.drafts import Drafts
from workbench.ui.week.order_box import OrderBox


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
        write_file(free_path(self._campaign.folder / INBOX / f"upload-{safe}"), data)

    def sort(self, otherwise: Side) -> list[Sorted]:
        """Files each clean mail of the inbox, and puts the others in the boxes to be mended.

        Orders that name no side go in the box of `otherwise`.
        """
        if not self.box(otherwise).is_open:
            raise Illegal("The orders of this mailing are fixed, so the mail waits in the inbox.")
        arrivals = self._campaign.read_inbox()
        filings = [filing for arrival in arrivals for filing in arrival.filings]
        # They are written already. The same receipts come to the same places.
        self.receipts = [self._campaign.post.write_receipt(filing) for filing in filings]
        return [mail for arrival in arrivals for mail in self._sort(arrival, otherwise)]

    def _sort(self, arrival: intray.InboxResult, otherwise: Side) -> list[Sorted]:
        if arrival.refusal is None:
            sides = dict.fromkeys(filing.side for filing in arrival.filings)
            for side in sides:
                self.box(side).show_filed()
            return [Sorted(f"{arrival.name}: {side}'s orders are filed.", side, filed=True) for side in sides]
        if arrival.filings and not any(filing.errors for filing in arrival.filings):
            return [Sorted(f"{arrival.name} stays in the inbox. {arrival.refusal}")]
        path = self._campaign.folder / INBOX / arrival.name
        try:
            mails = read_mail(read_bytes(path, MESSAGE_BYTES), arrival.name)
        except Refusal as refusal:
            found = [Sorted(str(refusal))]
        else:
            found = [self._to_mend(arrival.name, mail.text, otherwise) for mail in mails]
        with writing(path):
            (self._campaign.folder / UNFILED).mkdir(exist_ok=True)
            path.replace(free_path(self._campaign.folder / UNFILED / path.name))
        return found

    def _to_mend(self, name: str, text: str, otherwise: Side) -> Sorted:
        named = read_header(text).side
        box = self.box(named if named and named in PLAYERS else otherwise)
        box.load(text)
        if box.side is not named:
            return Sorted(f"{name} does not say whose it is. It is in {box.side}'s box, not filed.", box.side)
        if box.filing and box.filing.checked.refused:
            return Sorted(f"{name}: {box.side}'s orders are refused. {box.errors[0].message}", box.side)
        why = counted(len(box.errors), "error") if box.errors else "another mail in the file is at fault"
        return Sorted(f"{name}: {box.side}'s orders are not filed: {why}.", box.side)
