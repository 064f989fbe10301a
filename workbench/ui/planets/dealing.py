"""The cards that have been dealt for each star, until its system is kept for good (rules 3)."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct, structs

from workbench.errors import Illegal
from workbench.galaxy.cards import read_cards
from workbench.galaxy.planets import Spread, deal, from_cards
from workbench.referee.campaign import Campaign
from workbench.rules.dice import Dice, new_secret
from workbench.space.squares import Square
from workbench.space.systems import System
from workbench.ui.framework.folder import WorkFolder

_DRAFT = "planets.draft"


class _Deal(Struct, frozen=True, omit_defaults=True):
    from_deck: bool = False
    cards: str = ""
    value: int | None = None
    at: Square | None = None
    """Its star's square. None is the practice deal."""
    label: str = ""
    cleared: str = ""
    """The typed cards that Clear or the deck last replaced."""


class _Kept(_Deal, frozen=True):
    """The deal on the table, and the rest."""

    others: tuple[_Deal, ...] = ()
    left_over: tuple[str, ...] = ()
    star: int = 0
    """A catalogue number in place of `at`, in a file of the first release."""


class Dealing:
    """Every change is written at once. One that is refused leaves all as it was."""

    def __init__(self, folder: WorkFolder, campaign: Campaign | None) -> None:
        self._folder, self.campaign = folder, campaign
        self._practice_dice = Dice(new_secret())
        kept = self._read()
        self.at = kept.at
        """The chosen star's square."""
        self.left_over = list(kept.left_over)
        """The cards typed for stars that are gone, or that have since got other planets."""
        on_the_table = _Deal(kept.from_deck, kept.cards, kept.value, kept.at, kept.label, kept.cleared)
        self._deals = {one.at: one for one in (*kept.others, on_the_table)}
        self._settle({at: at for at in campaign.galaxy.numbers} if campaign else {})

    @property
    def cards(self) -> str:
        """As they were typed or clicked."""
        return self._deal.cards

    @property
    def kept(self) -> System | None:
        return self.campaign.galaxy.expect_star(self.at).system if self.campaign and self.at else None

    @property
    def system(self) -> System | None:
        """Once all its cards are down."""
        return self.kept or self._system(self._deal)

    @property
    def spread(self) -> Spread:
        system = self.system
        return Spread(read_cards(" ".join(system.cards) if system else self.cards))

    @property
    def label(self) -> str:
        return self.campaign.galaxy.place(self.at).label if self.campaign and self.at else ""

    def choose(self, at: Square | None) -> None:
        self.at = at
        self._write()

    def deal(self) -> None:
        self._practice_dice = Dice(new_secret())
        self._lay(_Deal(from_deck=True, cleared=self.cards or self._deal.cleared))

    def type_cards(self, cards: str) -> None:
        if cards != self.cards:
            self._lay(_Deal(cards=cards))

    def add_card(self, rank: str) -> None:
        self.type_cards(f"{self.cards} {rank}".strip())

    def take_back(self) -> None:
        """The last card or, with none typed, the Clear or the deal that replaced them."""
        left = " ".join(map(str, read_cards(self.cards)[:-1]))
        self._lay(_Deal(cards=left if self.cards else self._deal.cleared))

    def clear(self) -> None:
        self._lay(_Deal(cleared=self.cards or self._deal.cleared))

    def choose_value(self, planet: int) -> None:
        self._lay(structs.replace(self._deal, value=planet))

    def forget_left_over(self) -> None:
        self.left_over = []
        self._write()

    def check_can_keep(self) -> None:
        if not (self.at and self.system) or self.kept:
            raise Illegal("Choose a star that has no planets yet, and deal all its cards first.")

    def keep(self) -> None:
        self.check_can_keep()
        self._system(self._deal, keep=True)
        del self._deals[self.at]
        self._write()

    def follow_stars(self, squares: Mapping[Square, Square]) -> None:
        """After the galaxy is saved. `squares` gives the new square of each star that is still there."""
        self._settle(squares)
        self._write()

    @property
    def _deal(self) -> _Deal:
        return self._deals.get(self.at, _Deal())

    def _system(self, dealt: _Deal, *, keep: bool = False) -> System | None:
        cards = None if dealt.from_deck else dealt.cards
        if cards is not None and Spread(read_cards(cards)).wanted:
            return None
        if self.campaign and self.at:
            return self.campaign.deal_planets(self.at, cards=cards, value=dealt.value, keep=keep)
        dice = self._practice_dice
        return deal(dice, dealt.value) if cards is None else from_cards(cards, dice, dealt.value)

    def _lay(self, dealt: _Deal) -> None:
        if self.kept:
            raise Illegal("This star keeps its planets as they are, for good (rule 3.1).")
        self._system(dealt)
        self._deals[self.at] = structs.replace(dealt, at=self.at, label=self.label)
        self._write()

    def _settle(self, squares: Mapping[Square, Square]) -> None:
        """A deal from the deck depends on the square or the visit, so it is not carried to another."""
        deals, self._deals = self._deals.values(), {}
        for one in deals:
            now = one.at and squares.get(one.at)
            star = self.campaign.galaxy.star_at(now) if self.campaign and now else None
            if one.at and (star is None or star.system):
                self.left_over += [f"{one.label}: {one.cards}"] * bool(one.cards)
            elif not one.from_deck or (now and now == one.at):
                self._deals[now] = structs.replace(one, at=now)
        self.at = self.at and squares.get(self.at)

    def _read(self) -> _Kept:
        data = self._folder.read(_DRAFT, self.campaign.folder if self.campaign else None)
        try:
            kept = msgspec.json.decode(data or b"{}", type=_Kept)
        except msgspec.DecodeError:
            return _Kept()
        stars = self.campaign.galaxy.stars if self.campaign else ()
        return structs.replace(kept, at=stars[kept.star - 1].at) if 0 < kept.star <= len(stars) else kept

    def _write(self) -> None:
        others = tuple(one for at, one in self._deals.items() if at != self.at)
        on_the_table = structs.asdict(structs.replace(self._deal, at=self.at))
        kept = _Kept(**on_the_table, others=others, left_over=tuple(self.left_over))
        self._folder.keep(_DRAFT, msgspec.json.encode(kept), self.campaign.folder if self.campaign else None)
