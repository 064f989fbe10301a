"""The correction that the referee is filling in, and the record of those that he has made."""

from typing import Any

from msgspec import Struct

from workbench.campaign.corrections import SetGalaxy, SetPlanets
from workbench.errors import Illegal
from workbench.intel.view import PlayerView
from workbench.referee.campaign import Campaign
from workbench.referee.undone import SetAsideCorrection
from workbench.rules.sides import PLAYERS, Side
from workbench.space.squares import Square
from workbench.ui.corrections.forms import FORMS, CorrectionForm, FormField, Value
from workbench.ui.framework.drafts import Drafts, storable

_DRAFT = "correction"
_LARGEST = 10**9


class _Draft(Struct):
    title: str = FORMS[0].title
    typed: dict[str, Value] = {}
    """The first release kept only the form on show, here. It is moved to `forms` as it is read."""
    reason: str = ""
    tell: list[Side] = []
    forms: dict[str, dict[str, Value]] = {}
    """What is typed in each form, by its title."""


class PastCorrection(Struct, frozen=True):
    week: int
    """The week before which it was made."""
    text: str
    told: tuple[Side, ...]


class CorrectionDraft:
    def __init__(self, campaign: Campaign, drafts: Drafts) -> None:
        self._campaign, self._drafts = campaign, drafts
        self._draft = drafts.read(_DRAFT, _Draft) or _Draft()
        self._seen: tuple[int, PlayerView, list[PastCorrection]] | None = None
        typed, self._draft.typed = self._draft.typed, {}
        for key, value in typed.items():
            self.fill(key, value)

    @property
    def form(self) -> CorrectionForm:
        return next((form for form in FORMS if form.title == self._draft.title), FORMS[0])

    @property
    def reason(self) -> str:
        return self._draft.reason

    @property
    def tell(self) -> list[Side]:
        return self._draft.tell

    @property
    def view(self) -> PlayerView:
        return self._position()[1]

    @property
    def made(self) -> list[PastCorrection]:
        """The latest first."""
        return self._position()[2]

    @property
    def set_aside(self) -> list[SetAsideCorrection]:
        """Those that an undo of weeks took back. One whose week is the next comes first."""
        campaign = self._campaign
        return sorted(campaign.stored.set_aside_corrections(), key=lambda one: one.week != campaign.week)

    @property
    def can_take_back(self) -> bool:
        """The galaxy has its own editor, and a star keeps its planets for good (rule 3.1)."""
        last = self._campaign.stored.last_correction
        return last is not None and not isinstance(last.correction.change, SetGalaxy | SetPlanets)

    def choose(self, title: str) -> None:
        self._draft.title = title
        self._keep()

    def give_reason(self, reason: str) -> None:
        self._draft.reason = storable(reason)
        self._keep()

    def set_told(self, side: Side, told: bool) -> None:
        self._draft.tell = [other for other in PLAYERS if (told if other is side else other in self.tell)]
        self._keep()

    def fill(self, key: str, value: Value) -> None:
        if not isinstance(value, str) and not abs(value) < _LARGEST:
            raise Illegal("That number is too large.")
        for blank, place, _ in self._filled():
            if blank.key == key:
                self._typed[place] = storable(value) if isinstance(value, str) else value
        self._keep()

    def blanks(self) -> list[tuple[FormField, Value]]:
        """Each with what it holds. A choice that is no longer offered gives way to the usual one."""
        return [(blank, value) for blank, _, value in self._filled()]

    @property
    def answers(self) -> dict[str, Any]:
        return {blank.key: value for blank, value in self.blanks()}

    @property
    def squares(self) -> list[Square]:
        """Where the chosen ship is, to ring on the chart."""
        answers = self.answers
        chosen = answers.get("side"), answers.get("ship")
        return [fleet.at for fleet in self.view.fleets if any(ship.id == chosen for ship in fleet.ships)]

    def make(self) -> str:
        """Returns the entry in the ledger. The form then shows the same ship or star as it now is."""
        entry = self.form.make(self._campaign.correct(self.reason, self.tell), self.view, self.answers)
        chosen = {place: value for blank, place, value in self._filled() if blank.leads}
        self._draft = _Draft(self._draft.title, forms=self._draft.forms | {self.form.title: chosen})
        self._keep()
        return entry

    def take_back(self) -> None:
        if not self.can_take_back:
            raise Illegal("Only a correction that was the last change to the campaign can be taken back.")
        self._campaign.undo_correction()

    @property
    def _typed(self) -> dict[str, Value]:
        return self._draft.forms.setdefault(self.form.title, {})

    def _filled(self) -> list[tuple[FormField, str, Value]]:
        """Each blank, where its text is kept, and what it holds."""
        answers: dict[str, Value] = {}
        filled, leading = [], ""
        for blank in self.form.blanks(self.view, answers):
            place = f"{leading}{blank.key}" if blank.follows else blank.key
            value = self._typed.get(place, blank.now)
            offered = blank.choices is None or value in (choice for _, choice in blank.choices)
            answers[blank.key] = value if offered else blank.now
            filled.append((blank, place, answers[blank.key]))
            leading += f"{answers[blank.key]}/" * blank.leads
        return filled

    def _keep(self) -> None:
        self._drafts.keep(_DRAFT, self._draft)

    def _position(self) -> tuple[int, PlayerView, list[PastCorrection]]:
        stored = self._campaign.stored
        if self._seen is None or self._seen[0] != stored.position:
            made = [PastCorrection(c.week, c.text, c.correction.tell) for c in reversed(stored.corrections())]
            self._seen = stored.position, self._campaign.view(), made
        return self._seen
