"""The planets panel: deal a star its system from the deck or from real cards, and keep it (rules 3)."""

import math
from functools import partial

import ipywidgets
import msgspec
from msgspec import Struct

from workbench.errors import Illegal
from workbench.galaxy import planets
from workbench.galaxy.cards import JOKER, RANKS, read_cards
from workbench.galaxy.planets import Spread, from_cards
from workbench.rules.dice import Dice, new_secret
from workbench.space.squares import square_text
from workbench.space.systems import System
from workbench.ui.framework import look
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.panel import Panel
from workbench.ui.planets.system_board import SystemBoard, cards_html

_DRAFT = "planets.draft"
_PRACTICE = 0


class _Deal(Struct, frozen=True):
    """What lies on the table and has not been kept."""

    star: int = _PRACTICE
    from_deck: bool = False
    cards: str = ""
    value: int | None = None


class PlanetsPanel(Panel):
    def __init__(self, folder: WorkFolder | None = None) -> None:
        super().__init__("planets", "Planets", folder)
        self.guard(self._open)()

    def _open(self) -> None:
        self.campaign = self.folder.campaign()
        self.system: System | None = None
        """The system on the table, once all its cards are down."""
        self._deal = _Deal()
        self._practice_dice = Dice(new_secret())
        self.board = SystemBoard(self)
        self.board.widget.on_tap(self.choose_value)
        self.show(look.row(self.board.widget, self._controls()))
        self.retitle(self.campaign.name if self.campaign else "No campaign yet")
        self._lay(self._last_deal())

    def deal(self) -> None:
        self._practice_dice = Dice(new_secret())
        self._lay(_Deal(self._deal.star, from_deck=True))

    def type_cards(self, cards: str) -> None:
        if cards != self._deal.cards:
            self._lay(_Deal(self._deal.star, cards=cards))

    def add_card(self, rank: str) -> None:
        self.type_cards(f"{self._deal.cards} {rank}".strip())

    def take_back(self) -> None:
        self._lay(_Deal(self._deal.star, cards=" ".join(map(str, read_cards(self._deal.cards)[:-1]))))

    def clear(self) -> None:
        self._lay(_Deal(self._deal.star))

    def choose_value(self, x: float, y: float) -> None:
        """A click on a planet gives it the star's value (rule 3.4)."""
        if self._kept:
            raise Illegal("This star keeps its planets as they are, for good (rule 3.1).")
        for number, at in enumerate(self.system.planets if self.system else (), 1):
            if math.dist(at, (x, y)) < 1.2:
                self._lay(msgspec.structs.replace(self._deal, value=number))

    def keep(self) -> None:
        if not (self.system and self._deal.star) or self._kept:
            raise Illegal("Choose a star that has no planets yet, and deal all its cards first.")
        question = f"Keep this system with {self._label(self._deal.star)} for good?"
        self.confirm(question, partial(self._keep, self._deal), "Keep it")

    def reload(self) -> None:
        if self.campaign:
            self.campaign.reload()
            deal = self._last_deal()
            self._list_stars()
            self._lay(deal)

    @property
    def _kept(self) -> System | None:
        return self._system_of(self._deal.star)

    def _system_of(self, star: int) -> System | None:
        return self.campaign.galaxy.star(star).system if self.campaign and star else None

    def _keep(self, deal: _Deal) -> None:
        self._dealt(deal, keep=True)
        self._list_stars()
        self._lay(_Deal(deal.star))
        self.say(f"Kept with {self._label(deal.star)} for good.", "done")

    def _dealt(self, deal: _Deal, *, keep: bool = False) -> System:
        cards = None if deal.from_deck else deal.cards
        if self.campaign and deal.star:
            return self.campaign.deal_planets(deal.star, cards=cards, value=deal.value, keep=keep)
        dice = self._practice_dice
        return planets.deal(dice, deal.value) if cards is None else from_cards(cards, dice, deal.value)

    def _lay(self, deal: _Deal) -> None:
        """Puts a deal on the table. One that is refused leaves the last as it was."""
        system = self._system_of(deal.star)
        if system:
            deal = _Deal(deal.star)
        elif deal.from_deck or not Spread(read_cards(deal.cards)).wanted:
            system = self._dealt(deal)
        self._deal, self.system = deal, system
        self._redraw(Spread(read_cards(" ".join(system.cards) if system else deal.cards)))
        self.folder.keep(_DRAFT, msgspec.json.encode(deal), self.campaign.folder if self.campaign else None)

    def _redraw(self, spread: Spread) -> None:
        system, kept = self.system, self._kept is not None
        value = system.value if system else None
        self.board.show(system.planets if system else spread.planets, value)
        self._cards.value = cards_html(spread, value)
        self.star.value, self.typed.value = self._deal.star, self._deal.cards
        for control in self._dealing:
            control.disabled = kept
        self._keep_button.disabled = kept or not (system and self._deal.star)
        if not system:
            self.say(f"The next card is for {spread.wanted}.")
        elif not system.planets:
            self.say("No planets: the star itself holds its value.")
        else:
            then = "The system is kept for good." if kept else "Click another planet to give it the value."
            number = system.planets.index(system.value) + 1
            self.say(f"Planet {number} at {square_text(system.value)} holds the value. {then}")

    def _last_deal(self) -> _Deal:
        data = self.folder.read(_DRAFT, self.campaign.folder if self.campaign else None)
        try:
            deal = msgspec.json.decode(data or b"{}", type=_Deal)
        except msgspec.DecodeError:
            return _Deal()
        known = 0 <= deal.star <= (len(self.campaign.galaxy.stars) if self.campaign else 0)
        return deal if known and (deal.star or not deal.from_deck) else _Deal()

    def _label(self, number: int) -> str:
        assert self.campaign
        return self.campaign.galaxy.place(self.campaign.galaxy.star(number).at).label

    def _list_stars(self) -> None:
        """Named stars come first, from A to Z."""
        stars = enumerate(self.campaign.galaxy.stars if self.campaign else (), 1)
        self.star.options = [("None: a practice deal", _PRACTICE)] + [
            (f"{self._label(n)} at {square_text(star.at)}{', has its planets' if star.system else ''}", n)
            for n, star in sorted(stars, key=lambda entry: (not entry[1].name, entry[1].name or ""))
        ]

    def _choose_star(self, number: int | None) -> None:
        if number is not None and number != self._deal.star:
            self._lay(_Deal(number))

    def _controls(self) -> ipywidgets.Widget:
        self.star = ipywidgets.Dropdown(description="Star", layout={"flex": "1"})
        self._list_stars()
        self.star.value = _PRACTICE
        self.watch(self.star, self._choose_star)
        typed = ipywidgets.Text(placeholder="3 K♥ 5 QS 2 7 7", description="Cards", continuous_update=False)
        typed.layout.flex = "1"
        self.typed = self.watch(typed, self.type_cards)
        deck = self.button("Deal from the deck", self.deal)
        ranks = [self.button(rank, partial(self.add_card, rank)) for rank in (*RANKS, JOKER)]
        mend = [self.button("Take back", self.take_back), self.button("Clear", self.clear)]
        self._dealing = [deck, typed, *ranks, *mend]
        self._keep_button = self.button("Keep for good", self.keep, primary=True)
        self._cards = ipywidgets.HTML(layout={"max_height": "400px", "overflow": "auto"})
        return look.column(
            look.row(self.star, deck, self._keep_button),
            look.heading("Or click or type real cards, as you draw them"),
            look.row(*ranks, flex_flow="row wrap"),
            look.row(typed, *mend),
            look.heading("On the table"),
            self._cards,
            flex="1 1 0",
            margin="0 6px 0 10px",
        )
