"""The deck that planets are dealt from (rule 3.2), and cards as a referee types them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import Struct

from workbench.errors import Illegal, Unreadable
from workbench.rules.dice import Dice

JOKER = "Joker"
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("♠", "♥", "♦", "♣")
LONGEST_TEXT = 2000

_RANK_WORDS = {
    **{rank.casefold(): rank for rank in RANKS},
    **{"ace": "A", "jack": "J", "queen": "Q", "king": "K", "joker": JOKER},
}
_SUIT_WORDS = {
    word: suit
    for suit, outline, name in zip(SUITS, "♤♡♢♧", ("spade", "heart", "diamond", "club"), strict=True)
    for word in (suit, outline, name[0], name, f"{name}s")
}
_CARD = re.compile(f"({'|'.join(_RANK_WORDS)})({'|'.join(_SUIT_WORDS)})?")


class Card(Struct, frozen=True):
    rank: str
    suit: str = ""
    """Empty for a joker, and when the referee did not say."""

    @property
    def pips(self) -> int:
        """Ace 1 to king 13, joker 0."""
        return 0 if self.rank == JOKER else RANKS.index(self.rank) + 1

    def __str__(self) -> str:
        return self.rank + self.suit


DECK = (*(Card(rank, suit) for suit in SUITS for rank in RANKS), Card(JOKER), Card(JOKER))


def shuffled_deck(hidden: Dice) -> Iterator[Card]:
    """Cards without replacement; an empty deck is reshuffled."""
    for shuffle in count(1):
        yield from hidden.shuffled(f"deck {shuffle}", DECK)


def read_cards(text: str) -> list[Card]:
    """Cards such as `3 K♥ 10s Joker`, refused if one deck could not have dealt them."""
    if len(text) > LONGEST_TEXT:
        raise Unreadable(f"The list of cards is longer than the limit of {LONGEST_TEXT} characters.")
    text = re.sub(r"\s+of\s+|\s*(?=[♠♥♦♣♤♡♢♧])|[\ufeff\ufe0f]", "", text, flags=re.IGNORECASE)
    cards = [_card(word) for word in re.findall(r"[^\s,;]+", text)]
    for top in range(0, len(cards), len(DECK)):
        _check_one_deck(cards[top : top + len(DECK)])
    return cards


def _card(word: str) -> Card:
    match = _CARD.fullmatch(word.casefold())
    if not match:
        raise Unreadable(
            f'"{word[:20]}" is not a card. Cards are A, 2 to 10, J, Q, K and Joker, '
            "with or without a suit: KH or K♥."
        )
    rank = _RANK_WORDS[match[1]]
    return Card(rank, _SUIT_WORDS[match[2]] if match[2] and rank != JOKER else "")


def _check_one_deck(cards: Sequence[Card]) -> None:
    for card, times in Counter(cards).items():
        if card.suit and times > 1:
            raise Illegal(f"{card} comes {times} times, but the deck has only one (rule 3.2).")
    for rank, times in Counter(card.rank for card in cards).items():
        most = sum(card.rank == rank for card in DECK)
        if times > most:
            raise Illegal(f"{rank} comes {times} times, but the deck has only {most} (rule 3.2).")
