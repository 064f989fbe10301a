"""The name that an order gives to a fleet. Any words may make one, so its end must be found."""

import re

from workbench.orders import limits
from workbench.orders.keywords import ELSE, RESERVED
from workbench.orders.spelling import in_quotes
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase, is_figure

_RUNS_ON = re.compile(r"(?:[;,] |:| as | (?:and|&) [0-9]+ |[;,](?:build|buy)\b)", re.I)
"""In a name without quotes, the sign that a second order may have been run into it."""
_TIME = re.compile(r"(?:in|on|from) week [0-9]+|every (?:\w+ )?(?:week|month)s?", re.I)
_IN_NAMES = {"a", "and", "de", "in", "n", "o", "of", "the", "van", "von"}
"""The words in small letters that are usual in a name with capitals."""
_JOINTS = ("and", "then", "to", "-", ",", ";", ".")


def name_length(phrase: Phrase, names: Names, yard_may_follow: bool = False) -> int:
    length = phrase.length_to(["at", "when"] if yard_may_follow else ["when"])
    if phrase.open_ifs:
        ends = (n for n in range(1, length) if phrase.peek(n) in ELSE and names.sees_order(phrase, n + 1))
        length = next(ends, length)
    while length and phrase.peek(length - 1) in (".", ",") + ((";",) if "&" not in phrase.text else ()):
        length -= 1
    return length


def new_name(phrase: Phrase, names: Names, length: int) -> str:
    name, quoted = phrase.typed(length), length == 1 and phrase.sees_quoted()
    if not name:
        raise phrase.wanted("a name for the fleet")
    if len(name) > limits.NAME_LENGTH:
        raise phrase.error(f"A fleet's name may have at most {limits.NAME_LENGTH} characters.")
    if not quoted and RESERVED.fullmatch(name):
        raise phrase.error(f'"{name}" means something else in orders. Choose another name.')
    if not quoted and re.search(r"\bif .* afford .*\b(else|otherwise)\b", name):
        raise phrase.error('For a choice, give the price: "if 108 MT at Rana then build …, else build …".')
    if not quoted and _RUNS_ON.search(re.sub(r'"[^"]*"|&\w+;', "", name)):
        raise phrase.error(f'Is all of "{name}" one name? If so, put it in quotes; if not, use two lines.')
    if advice := _held_order(phrase, names, length):
        phrase.doubt(
            f"All of {in_quotes(name)} is read as a name. If you mean that, put it in quotes. {advice}"
        )
    phrase.index += length
    return name


def _held_order(phrase: Phrase, names: Names, length: int) -> str | None:
    """How to write the order that the name seems to hold, if it does."""
    for ahead in range(1, length):
        word, rest = phrase.peek(ahead), phrase.typed(length - ahead, ahead)
        joined = phrase.peek(ahead - 1) in _JOINTS
        name = phrase.typed(ahead - joined)
        if word == "first" and ahead == length - 1 and (phrase.peek(length) == "when" or rest == word):
            return f'To save up for it, write "first" before "as {name}".'
        if _TIME.fullmatch(rest):
            return f'To say when, begin the line with it: "{rest}, build ...".'
        if word in ("if", "unless") and length - ahead > 2:
            return 'For a condition, begin the line with it: "if ... then build ...".'
        if (word in names.clause_verbs or word in names.side_verbs) and _reads_as_order(
            phrase, names, ahead, length
        ):
            return "For an order, use a line of its own: " + (
                rest if word in names.side_verbs else f"{name}: {rest}"
            )
    small = [word for word in phrase.typed(length).split() if word.isalpha() and word.islower()]
    is_sentence = phrase.typed()[0].isupper() and length > 2 and not _IN_NAMES.issuperset(small)
    names_another = length > 2 and any(
        names.roster.knows(phrase.typed(length - ahead, ahead)) for ahead in range(2, length)
    )
    is_a_count = phrase.sees_number() and phrase.peek(length - 1) in ("fleets", "groups")
    return "If not, give the name alone." if is_sentence or names_another or is_a_count else None


def _reads_as_order(phrase: Phrase, names: Names, verb: int, length: int) -> bool:
    """`Wave and colonise Rana` does, and `Search and Destroy` or `Ships in the Night` does not."""
    is_small = phrase.typed(1, verb).islower() and phrase.peek(verb) not in ("on", "in", "never")
    joined = phrase.peek(verb - 1) in _JOINTS
    if verb == length - 1:
        return joined and is_small and not phrase.typed().islower()
    after = phrase.peek(verb + 1)
    has_object = after in ("to", "home", "nearest", "full", "enough", "meeting", "battle", "(")
    has_object = has_object or names.chart.sees_name(phrase, verb + 1) or (joined and is_figure(after))
    return has_object or (is_small and (joined or is_figure(after)))
