"""The turns of speech that several conditions share."""

from collections.abc import Callable

from workbench.orders.conditions.facts import Condition, Not
from workbench.orders.terms.phrase import Phrase

IS = {"is not": True, "is no longer": True, "isn ' t": True, "is": False}
IS |= {"are not": True, "aren ' t": True, "are": False}
"""Whether each denies what follows."""

_LEADS = {
    "more than": (0, False), "over": (0, False), "at least": (-1, False), "fewer than": (-1, True),
    "less than": (-1, True), "under": (-1, True), "at most": (0, True), "no more than": (0, True),
}  # fmt: skip
_TAILS = {"or more": (-1, False), "or fewer": (0, True), "or less": (0, True)}


def negated(fact: Condition, denied: bool) -> Condition:
    return Not(fact) if denied else fact


def comparison(
    phrase: Phrase, number: Callable[[], int], unit: Callable[[], bool]
) -> tuple[int, bool] | None:
    """Any way to compare, as "more than so many" and whether that is denied. A bare number is a least.

    None if the unit does not follow.
    """
    lead = phrase.take(*_LEADS)
    if not lead and (word := phrase.take("no", "any", "a", "an")):
        return (0, word == "no") if unit() else None
    amount = number()
    tail = _tail(phrase)
    if not unit():
        return None
    tail = tail or _tail(phrase)
    shift, denied = _LEADS[lead] if lead else _TAILS[tail or "or more"]
    return amount + shift, denied


def _tail(phrase: Phrase) -> str | None:
    """In `3 GU or less than 100 MT`, another condition begins."""
    return None if phrase.peek(2) == "than" else phrase.take(*_TAILS)
