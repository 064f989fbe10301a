"""The one way to put a bad order right, where there is just one."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher

from workbench.orders.terms.phrase import Misread

_MOST_SLIPS = 3


def mended(text: str, error: Misread, fault_in: Callable[[str], Misread | None]) -> str | None:
    """`fault_in` reads an order. A line is offered only if it can be read, and no other guess can."""
    for _ in range(_MOST_SLIPS):
        tried = {line: fault_in(line) for line in _guesses(text, error)}
        if sound := [line for line, fault in tried.items() if fault is None]:
            return sound[0] if len(sound) == 1 else None
        if len(tried) != 1:
            return None
        ((text, fault),) = tried.items()
        if fault is None or fault.at <= error.at:
            return None
        error = fault
    return None


def _guesses(text: str, error: Misread) -> list[str]:
    if error.mend or not error.word:
        return [error.mend] if error.mend else []
    found = list(re.finditer(rf"(?<!\w){re.escape(error.word)}(?!\w)", text))
    if not found:
        return []
    slip = min(found, key=lambda match: abs(match.start() - error.at))
    return [
        text[: slip.start()] + guess + text[slip.end() :]
        for guess in error.guesses
        if is_slip(error.word, guess)
    ]


def is_slip(typed: str, guess: str) -> bool:
    """Near enough to be offered as what was meant, and not only as the nearest."""
    typed, guess = typed.casefold(), guess.casefold()
    if len(typed.split()) > len(guess.split()) and typed.replace(" ", "") != guess:
        return False  # The mended line would leave out something that was said.
    return sorted(typed) == sorted(guess) or SequenceMatcher(None, typed, guess).ratio() >= 0.75
