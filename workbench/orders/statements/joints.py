"""Whether a line goes on with the order above it, by the shape of the two."""

import re
from collections.abc import Iterable
from itertools import takewhile

from workbench.orders import limits
from workbench.orders.grammar.vocabulary import CLAUSE_VERBS, SIDE_VERBS
from workbench.orders.likeness import BULLET, END, WEEK, may_be_order, opens_order
from workbench.orders.spelling import plain
from workbench.orders.standing import Option
from workbench.orders.statements.statement import Statement

NARROWEST_ORDER = 36
"""A line that the next word would have taken past this column may have been wrapped."""
NARROWEST_PROSE = 58
"""The same where any words at all could follow, and so the grammar cannot confirm a join."""
_DANGLING = re.compile(
    r"(?:[,&]|\b(?:and|or|not|then|to|via|at|as|from|until|else|otherwise|if|contact|of|with|never|don't))$",
    re.I,
)
_LEAD_IN = re.compile(r"(?:(?:if\b.*?\bthen\b|every ?\w* ?weeks?\b[,:]?) ?)+", re.I)
_TAKES_IF = re.compile(r"\b(?:on meeting|in battle)\b[^;]*$", re.I)
_OPTION_WORDS = {option.split()[0] for option in Option}
_ELSE = re.compile(r"(?:or )?(?:else|otherwise)\b(?! ?: ?(?:go|on|in)\b)", re.I)
_BEFORE_ELSE = re.compile(r".*\b(?:else|otherwise),? ", re.I)
_LEADS_ON = re.compile(r"(?:[:,]|\b(?:then|else|otherwise|weeks?|meeting|battle))$", re.I)
_THEN = re.compile(r"\bthen\b", re.I)
_ENDS_IN_NEW_NAME = re.compile(
    r"\b(?:as(?! many | I\b| we\b)|rename (?:(?!\belse\b).)* to) (?:(?!\belse )[^:])+$", re.I
)


def joint_for(statement: Statement, order: str, reach: int, indented: bool) -> str:
    """What joins a line to the order above it, or nothing if it begins another."""
    if statement.length > limits.LINE_LENGTH or not statement.parts[0].text:
        return ""
    above = statement.text
    if week := WEEK.match(above):
        above = week[2]
    if not above or END.fullmatch(above) or END.fullmatch(order):
        return ""
    dangling = _DANGLING.search(above[-12:]) is not None
    if _goes_with_else(above, order, reach):
        return " "
    if _may_finish(above, order, reach, dangling):
        return " "
    runs_on = (dangling or above.endswith(";")) and reach > NARROWEST_PROSE
    if above.casefold().endswith((" until", " until the")) or (
        runs_on and order.casefold().startswith("land ")
    ):
        return " "
    in_brackets = above.count("(") > above.count(")") and reach > NARROWEST_ORDER
    if ":" not in order and (in_brackets or (above.endswith(")") and _is_bare_condition(order))):
        return " "
    if opens_order(order) or (":" in order and not dangling):
        return ""
    if dangling or above.endswith((":", ";", "(")):
        return " "
    verb = re.split(r"\W", BULLET.sub("", order, count=1).casefold(), maxsplit=1)[0].replace("ize", "ise")
    is_task = verb in CLAUSE_VERBS or (
        statement.block and reach <= NARROWEST_ORDER and verb not in SIDE_VERBS
    )
    if (statement.block or indented) and ":" in above and is_task and not above.endswith("battle"):
        return "; "
    if _starts_afresh(above, order, verb):
        return ""
    if _ENDS_IN_NEW_NAME.search(above[-200:]):
        return " " if (indented or reach > NARROWEST_PROSE) and _may_end_name(order) else ""
    return " " if indented or reach > NARROWEST_ORDER else ""


def _goes_with_else(above: str, order: str, reach: int) -> bool:
    """An `else` below its `if`, or the rest of the order that an `else` began."""
    if not re.search(r"(?i)\b(?:if|unless)\b", above):
        return False
    midway = re.search(r"(?i)\b(?:if|unless|else|otherwise)\b|:", order)
    if midway and _ELSE.match(midway[0]) and reach > NARROWEST_ORDER:
        return True
    if _ELSE.match(order) or above.casefold().endswith(
        (" else", " otherwise", " else,", " otherwise,", " else:")
    ):
        return True
    before = _BEFORE_ELSE.match(above)
    last = above[before.end() :] if before else ":"
    verb = re.split(r"\W", last.casefold(), maxsplit=1)[0]
    is_whole = ":" in last or verb in CLAUSE_VERBS or verb in SIDE_VERBS or verb in _OPTION_WORDS
    return reach > NARROWEST_ORDER and not is_whole


def _starts_afresh(above: str, order: str, verb: str) -> bool:
    """`land` and `pay` are tasks too, and `if` may follow an option or a guideline."""
    if verb in ("if", "when") and not order.casefold().startswith("when afford"):
        return not (_is_bare_condition(order) and (verb == "when" or _TAKES_IF.search(above)))
    return verb in SIDE_VERBS and not (verb in ("land", "pay", "scuttle") and ":" in above)


def _is_bare_condition(order: str) -> bool:
    """It begins with a condition that no order of its own follows."""
    clause = order.partition(";")[0].casefold()
    return clause.startswith(("if ", "when ")) and not re.search(r"\bthen\b|, (?!else|otherwise)", clause)


def _may_end_name(order: str) -> bool:
    """Any words would make a valid name, so only those that look like one are added to it."""
    name = re.split(r"(?i)\b(?:at|when|affordable)\b", order, maxsplit=1)[0]
    words = [word for word in name.split() if word not in ("and", "of", "the")]
    return not may_be_order(order) and not any(word[0].islower() for word in words)


def _may_finish(above: str, order: str, reach: int, dangling: bool) -> bool:
    """Whether a line is the rest of an `if` or `every` whose own order has not yet begun."""
    lead_in = _LEAD_IN.match(above)
    rest = above[lead_in.end() :] if lead_in else above
    verb = re.split(r"[\W\d]", rest, maxsplit=1)[0].casefold()
    lacks_then = verb == "if"
    if ":" in rest or WEEK.match(order) or not (lacks_then or (lead_in and verb not in SIDE_VERBS)):
        return False
    if dangling or not opens_order(order):
        return True
    brings_then = _THEN.search(order) is not None and not order.casefold().startswith("if ")
    return reach > NARROWEST_ORDER and (brings_then or not lacks_then)


def is_guess(above: str, order: str) -> bool:
    """Whether only width or indent joins these two lines."""
    return not (_DANGLING.search(above[-12:]) or above.endswith((":", ";")) or _ELSE.match(order))


def begins_if_order(above: str, order: str, below: Iterable[str]) -> bool:
    """An order's `if` has a `then`, perhaps some lines down. An option's or a guideline's has not."""
    if order[:3].casefold() != "if " or _LEADS_ON.search(above[-20:]):
        return False
    condition = takewhile(lambda line: line[:3].casefold() != "if ", (plain(line[:400]) for line in below))
    return _THEN.search(re.split("[:;]", " ".join([order, *condition]))[0]) is not None
