"""The ways in which the workbench says no. Each message is written for the person who must act."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(Exception):
    """Something was not done, for the stated cause, and nothing has changed."""


class Unreadable(Refusal):
    """A file or a line is not in a form that can be read."""


class Illegal(Refusal):
    """The input is clear, but the rules or the campaign's state forbid it."""


class Ambiguous(Refusal):
    """The input could mean more than one thing."""


class Stale(Refusal):
    """Another notebook or command has changed the campaign since it was loaded here."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append that offers the nearest spelling, or nothing if none is near."""
    spellings = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(word.casefold()[:80], spellings, n=1)
    return f" Did you mean {spellings[nearest[0]]}?" if nearest else ""
