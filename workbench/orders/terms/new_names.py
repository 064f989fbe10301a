"""The name that an order gives to a fleet. Any words may make one, so its end must be found."""

import re

from workbench.orders import limits
from workbench.orders.keywords import RESERVED
from workbench.orders.terms.phrase import Phrase

_RUNS_ON = re.compile(r"(?:[;,] |:| as | (?:and|&) [0-9]+ |[;,](?:build|buy)\b)", re.I)
"""In a name without quotes, the sign that a second order may have been run into it."""


def name_length(phrase: Phrase, yard_may_follow: bool = False) -> int:
    length = phrase.length_to(["at", "when"] if yard_may_follow else ["when"])
    while length and phrase.peek(length - 1) in (".", ",") + ((";",) if "&" not in phrase.text else ()):
        length -= 1
    return length


def new_name(phrase: Phrase, length: int) -> str:
    name, quoted = phrase.typed(length), length == 1 and phrase.sees_quoted()
    if not name:
        raise phrase.wanted("a name for the fleet")
    if len(name) > limits.NAME_LENGTH:
        raise phrase.error(f"A fleet's name may have at most {limits.NAME_LENGTH} characters.")
    if not quoted and RESERVED.fullmatch(name):
        raise phrase.error(f'"{name}" means something else in orders. Choose another name.')
    if not quoted and _RUNS_ON.search(re.sub(r'"[^"]*"|&\w+;', "", name)):
        raise phrase.error(f'Is all of "{name}" one name? If so, put it in quotes; if not, use two lines.')
    phrase.index += length
    return name
