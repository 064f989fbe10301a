"""Dice that a player can check: every roll is a function of a key, the players' words and a label."""

import hashlib
import hmac
import re
import secrets
from collections import deque
from collections.abc import Iterable, Mapping
from copy import copy
from itertools import count
from typing import TypeVar

from msgspec import Struct

from workbench.errors import Illegal, Unreadable

T = TypeVar("T")


class Roll(Struct, frozen=True, omit_defaults=True):
    label: str
    value: int
    by_hand: bool = False
    """The referee typed a real die in its place."""


def new_secret(seed: int | None = None) -> bytes:
    """256 bits from the operating system, or from a seed, which a player could guess."""
    return secrets.token_bytes(32) if seed is None else hashlib.sha256(f"seed {seed}".encode()).digest()


def derive(secret: bytes, label: str) -> bytes:
    return hmac.digest(secret, label.encode(), "sha256")


def key_hash(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()


def fingerprint(words: str) -> str:
    """A short hash of a player's dice words, which tells apart two texts that look alike."""
    digits = key_hash(words.encode())
    return "-".join(digits[start : start + 4] for start in range(0, 16, 4))


def draw(key: bytes, words: Iterable[str], label: str, faces: int = 6) -> int:
    """A number from 1 to `faces`. The words are sorted, so it does not matter whose they are."""
    fair_below = 2**256 - 2**256 % faces
    for attempt in count():
        number = int.from_bytes(derive(key, "\n".join([*sorted(words), label, str(attempt)])))
        if number < fair_below:
            break
    return number % faces + 1


class Dice:
    """One key's dice, with any real dice of the referee's, and the list of what they rolled.

    `typed` replaces rolls by label. `queue` is used up first, in the order of rolling.
    """

    def __init__(
        self,
        key: bytes,
        words: Iterable[str] = (),
        typed: Mapping[str, int] | None = None,
        queue: Iterable[int] = (),
    ) -> None:
        self._key = key
        self._words = tuple(words)
        self._typed = dict(typed or {})
        self._queue = deque(queue)
        self._prefix = ""
        self.rolls: list[Roll] = []
        _check_faces([*self._typed.values(), *self._queue])

    def within(self, event: str) -> "Dice":
        """The same dice and list of rolls, with every label beginning with `event`."""
        dice = copy(self)
        dice._prefix = f"{self._prefix}{event} "
        return dice

    def afresh(self, typed: Mapping[str, int] | None = None) -> "Dice":
        """The same dice with an empty list of rolls and more real dice, for trying a turn again."""
        dice = Dice(self._key, self._words, {**self._typed, **(typed or {})}, self._queue)
        dice._prefix = self._prefix
        return dice

    def roll(self, label: str) -> Roll:
        label = self._prefix + label
        if label in self._typed:
            roll = Roll(label, self._typed[label], by_hand=True)
        elif self._queue:
            roll = Roll(label, self._queue.popleft(), by_hand=True)
        else:
            roll = Roll(label, draw(self._key, self._words, label))
        self.rolls.append(roll)
        return roll

    def pick(self, label: str, choices: int) -> int:
        """An index below `choices`. It is no die, so it is neither listed nor replaced."""
        return draw(self._key, self._words, self._prefix + label, choices) - 1

    def shuffled(self, label: str, items: Iterable[T]) -> list[T]:
        pile = list(items)
        for top in range(len(pile) - 1, 0, -1):
            other = self.pick(f"{label} {top}", top + 1)
            pile[top], pile[other] = pile[other], pile[top]
        return pile


def read_faces(typed: str) -> list[int]:
    """Real dice as a referee types them: `4 2 6`, `4,2,6` or `426`."""
    digits = re.sub(r"[\s,;]", "", typed)
    if wrong := re.search("[^1-6]", digits):
        raise Unreadable(f'A die shows 1 to 6, not "{wrong[0]}". Write dice as in 4,2,6.')
    return [int(digit) for digit in digits]


def _check_faces(values: Iterable[int]) -> None:
    for value in values:
        if value not in range(1, 7):
            raise Illegal(f"A die shows 1 to 6, not {value}.")
