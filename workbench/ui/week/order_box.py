"""One side's orders: the text, its check, and filing it."""

from functools import cached_property
from pathlib import Path

from msgspec import Struct, structs

from workbench.advice.admiral import Temperament, write_orders
from workbench.errors import Illegal, Refusal
from workbench.intel.view import PlayerView
from workbench.orders.parser import read_header
from workbench.orders.sheet import Problem
from workbench.post.mail.incoming.letter import orders_text
from workbench.post.mail.incoming.read import read_mail
from workbench.referee.campaign import Campaign
from workbench.referee.post.filing import Filing, MailFate
from workbench.rules.sides import Side
from workbench.ui.framework.drafts import Drafts, storable

TEXTS_KEPT = 10
_A_PASTE = 20
"""A change of this many letters at once was not typed."""
_SOURCE = "The orders box"


class _Draft(Struct, frozen=True):
    text: str | None = None
    """None is the text that is filed."""
    earlier: tuple[str, ...] = ()
    vouched: bool = False


class OrderBox:
    """It holds for one state of the ledger. A new one takes up the same draft."""

    def __init__(self, campaign: Campaign, side: Side, drafts: Drafts, blank: str = "") -> None:
        self.campaign, self.side, self._drafts = campaign, side, drafts
        self.filed = campaign.post.filed().get(side)
        self._settled = self.filed.text if self.filed else blank
        self._name = _draft_name(campaign.post.anchor, side)
        self._draft = drafts.read(self._name, _Draft) or _Draft()
        self.filing: Filing | None = None
        """The last check, unless the text could not be read at all."""
        self.errors: tuple[Problem, ...] = ()
        self.warnings: tuple[Problem, ...] = ()
        self._checked: str | None = None

    @property
    def is_open(self) -> bool:
        """Once a week of the mailing has run, its orders are fixed."""
        return not (self.campaign.weeks_run or self.campaign.outcome)

    @property
    def text(self) -> str:
        return self._draft.text if self.is_open and self._draft.text is not None else self._settled

    @property
    def is_unfiled(self) -> bool:
        return self.text.strip() != self._settled.strip()

    @property
    def is_checked(self) -> bool:
        return self._checked == self.text

    @property
    def vouched(self) -> bool:
        """The referee's word for whose these are, in place of the password."""
        return self._draft.vouched

    @property
    def can_put_back(self) -> bool:
        return self.is_open and bool(self._draft.earlier or self.is_unfiled)

    @cached_property
    def undone_texts(self) -> list[str]:
        """What was filed or typed for this mailing before an undo set it aside, oldest first."""
        texts: list[str | None] = []
        for anchor, filed in self.campaign.stored.set_aside_orders(self.side, self.campaign.mailing).items():
            draft = self._drafts.read(_draft_name(anchor, self.side), _Draft)
            texts += [filed.text if filed else None, draft.text if draft else None]
        return [text for text in texts if text and text.strip()]

    @property
    def can_bring_back(self) -> bool:
        return (
            self.is_open
            and not self.filed
            and self.text not in self.undone_texts[-1:]
            and any(self.undone_texts)
        )

    def bring_back(self) -> None:
        """The latest text that was set aside. The others become earlier texts."""
        for text in self.undone_texts:
            self._set_aside()
            self._keep(text=text, vouched=False)
        self.check()

    def vouch(self, vouched: bool) -> None:
        self._keep(vouched=vouched)
        self.check()

    def type(self, text: str) -> bool:
        """Says whether that was a paste, which is checked at once."""
        before, text = self.text, storable(text)
        head = _alike(before, text)
        tail = _alike(before[head:][::-1], text[head:][::-1])
        if len(before) - head - tail >= _A_PASTE:
            self._set_aside()
        pasted = len(text) - head - tail >= _A_PASTE
        self._keep(text=text, vouched=self.vouched and not pasted)
        if pasted:
            self.check()
        return pasted

    def load(self, text: str) -> None:
        """The text that this replaces can be put back."""
        self._set_aside()
        self._keep(text=text, vouched=False)
        self.check()

    def put_back(self) -> None:
        """Each earlier text in turn, then the filed one, and round again."""
        texts = [self._settled, *(text for text in self._draft.earlier if text != self._settled)]
        here = texts.index(self.text) if self.text in texts else 0
        self._set_aside()
        self._keep(text=texts[here - 1], vouched=False)
        self.check()

    def write_by_computer(self, temperament: Temperament) -> None:
        self.load(write_orders(self.campaign.view(self.side), temperament))

    def check(self) -> None:
        try:
            self.filing = self._examined()
        except Refusal as refusal:
            self.filing, self.errors, self.warnings = None, (Problem(0, "", str(refusal)),), ()
        else:
            self.errors, self.warnings = self.filing.checked.errors, self.filing.checked.warnings
        self._checked = self.text

    def file(self, skip_bad: bool = False) -> Filing:
        filing = self.checked()
        if filing.checked.refused or (self.errors and not skip_bad):
            raise Illegal(f"{self.side}'s orders are not filed. Mend what is marked, and file them again.")
        (filing,) = self.campaign.post.file([filing], skip_bad)
        self.filing = filing
        if filing.fate is not MailFate.FILED:
            raise Illegal(f'{filing.summary} To give no orders, empty the box or write "no new orders".')
        self.show_filed()
        self._settled = self._checked = filing.text
        return filing

    def show_filed(self) -> None:
        self._set_aside()
        self._keep(text=None, vouched=False)

    def checked(self) -> Filing:
        if not self.is_checked:
            self.check()
        if self.filing is None:
            raise Illegal(self.errors[0].message)
        return self.filing

    def write_receipt(self) -> Path:
        return self.campaign.post.write_receipt(self.checked())

    @property
    def routes(self) -> PlayerView | None:
        """The side's view, with its fleets' routes as the last check foresaw them."""
        forecast = self.filing.checked.forecast if self.filing else None
        return (
            structs.replace(self.filing.view, outlooks=forecast.outlooks)
            if self.filing and forecast
            else None
        )

    @property
    def marks(self) -> dict[int, str]:
        """`error` or `warning` by line. A mark follows its line, and goes when the line is changed."""
        then, now = (self._checked or "").split("\n"), self.text.split("\n")
        places = {line: number for number, line in reversed(list(enumerate(now, 1)))}
        marks = {}
        for kind, problems in (("warning", self.warnings), ("error", self.errors)):
            for number in (problem.line for problem in problems if 0 < problem.line <= len(then)):
                stayed = now[number - 1 : number] == [then[number - 1]]
                if place := number if stayed else places.get(then[number - 1]):
                    marks[place] = kind
        return marks

    @property
    def verdict(self) -> str:
        if not self.is_checked:
            return "Changed since the last check." if self._checked is not None else ""
        if self.filing is None or self.filing.checked.refused:
            return "These orders are refused."
        return self.filing.checked.tally

    def _examined(self) -> Filing:
        mails = read_mail(self.text.encode(), _SOURCE)
        if len(mails) > 1:
            raise Illegal("That is several mails. Paste one, or upload the mailbox as a file.")
        if mails[0].text != orders_text(self.text):
            # A whole mail was pasted. Its lines are counted from its body, so the box shows that.
            self._set_aside()
            self._keep(text=mails[0].text)
        header = read_header(mails[0].text)
        on_trust = self.vouched or not self.is_unfiled or not (header.side or header.password)
        whose = self.side if on_trust or header.side not in (None, self.side) else None
        return self.campaign.post.examine(self.text.encode(), _SOURCE, whose)[0]

    def _set_aside(self) -> None:
        if self.is_unfiled and self.text.strip() and self.text not in self._draft.earlier:
            self._keep(earlier=(*self._draft.earlier, self.text)[-TEXTS_KEPT:])

    def _keep(self, **changes: object) -> None:
        self._draft = structs.replace(self._draft, **changes)
        self._drafts.keep(self._name, self._draft)


def _draft_name(anchor: int, side: Side) -> str:
    return f"orders-{anchor}-{side}"


def _alike(one: str, other: str) -> int:
    """For how many letters two texts begin alike."""
    unlike = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))
