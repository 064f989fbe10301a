"""From lines to statements: comments go, and what a mail program wrapped is joined again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from workbench.orders import limits
from workbench.orders.grammar.vocabulary import CLAUSE_VERBS, NOTE_KEYS, SIDE_VERBS
from workbench.orders.likeness import BULLET, END, HEADING, WEEK, may_be_order, opens_order
from workbench.orders.sheet import Problem
from workbench.orders.spelling import plain, prose_without_comment, split_lines, visible, without_comment
from workbench.orders.standing import Option

NARROWEST_ORDER = 36
"""A line that the next word would have taken past this column may have been wrapped."""
NARROWEST_PROSE = 58
"""The same where any words at all could follow, and so the grammar cannot confirm a join."""
USUAL_WIDTH = 72

_DANGLING = re.compile(r"(?:[,&]|\b(?:and|or|not|then|to|via|at|as|from|until|else|if|contact))$", re.I)
_LEAD_IN = re.compile(r"(?:(?:if\b.*?\bthen\b|every ?\w* ?weeks?\b[,:]?) ?)+", re.I)
_ENDS_IN_OPTION = re.compile(rf"\b(?:{'|'.join(Option)}),?$", re.I)
_THEN = re.compile(r"\bthen\b", re.I)
_ENDS_IN_NEW_NAME = re.compile(r"\b(?:as|rename .* to) [^:]+$", re.I)
_SHIP_IN_COMMENT = re.compile(r"# [0-9][-#0-9, ]*:")


@dataclass
class Part:
    number: int
    text: str
    joint: str = " "


@dataclass
class Statement:
    """An order, a heading with its words, or a comment, over one line or several."""

    parts: list[Part]
    key: str | None = None
    """The heading, such as `press`; its words are in the parts."""
    in_comment: bool = False
    length: int = 0
    block: bool = False
    """`Convoy:` stood alone, with its tasks on the lines below."""

    @property
    def number(self) -> int:
        return self.parts[0].number

    @property
    def text(self) -> str:
        return (self.parts[0].text + "".join(part.joint + part.text for part in self.parts[1:])).strip()

    def add(self, part: Part) -> None:
        self.parts.append(part)
        self.length += len(part.text) + 1

    def split_at(self, offset: int) -> "tuple[Statement, Statement] | None":
        """The two statements that it falls into, if one of its later lines starts at this offset."""
        start = len(self.parts[0].text)
        for index, part in enumerate(self.parts[1:], 1):
            if start + len(part.joint) == offset and part.joint == " ":
                return Statement(self.parts[:index]), Statement(self.parts[index:])
            start += len(part.joint) + len(part.text)
        return None


class Statements:
    def __init__(self, text: str, fleets: tuple[str, ...] = ()) -> None:
        self._lines = split_lines(text)
        self._fleet_words = {plain(name).casefold().partition(" ")[0] for name in fleets}
        longest = max((len(line.rstrip()) for line in self._lines if " " in line.strip()), default=0)
        self._prose_width = max(NARROWEST_PROSE, min(longest, USUAL_WIDTH - 2))
        self._narrow_width = max(NARROWEST_ORDER, longest)
        self.warnings: list[Problem] = []

    def __iter__(self) -> Iterator[Statement]:
        current: Statement | None = None
        above = ""
        for number, raw in enumerate(self._lines, 1):
            line = visible(raw)
            reach = len(above.rstrip()) + 1 + len(line.partition(" ")[0])
            indented = _indent(raw) > _indent(self._lines[current.number - 1]) if current else False
            if not (line and current and self._continues(current, Part(number, line), reach, indented)):
                if current and current.parts[0].text + (current.key or ""):
                    yield current
                current = self._begin(number, line) if line else None
            above = raw
        if current and current.parts[0].text + (current.key or ""):
            yield current

    def _begin(self, number: int, line: str) -> Statement:
        if heading := HEADING.match(line):
            words = prose_without_comment(heading[2])
            return Statement([Part(number, words)], heading[1].casefold(), words != heading[2])
        line = plain(line)
        if _SHIP_IN_COMMENT.match(line) and opens_order(line[2:]):
            advice = 'This was read as a comment. For a ship, leave no space after the "#".'
            self.warnings.append(Problem(number, line, advice))
        order = without_comment(line)
        bullet = BULLET.match(order)
        statement = Statement([Part(number, order[bullet.end() :] if bullet else order)])
        statement.in_comment, statement.length = order != line, len(order)
        statement.block = order.endswith(":") and not WEEK.match(order)
        return statement

    def _continues(self, statement: Statement, part: Part, reach: int, indented: bool) -> bool:
        """Joins the line to the statement above, if it belongs there."""
        line = plain(part.text)
        order = without_comment(line)
        if not order or HEADING.match(line):
            return False
        if statement.in_comment and self._joins_prose(part, reach, "comment"):
            return True
        if statement.key:
            return self._continues_prose(statement, part, reach, indented)
        joint = _joint(statement, order, 0 if statement.in_comment else reach, indented)
        if joint:
            bullet = BULLET.match(order) if statement.block else None
            statement.add(Part(part.number, order[bullet.end() :] if bullet else order, joint))
            statement.in_comment = order != line
        return bool(joint)

    def _continues_prose(self, statement: Statement, part: Part, reach: int, indented: bool) -> bool:
        is_note = statement.key in NOTE_KEYS
        below_heading = is_note and (indented or not statement.parts[0].text)
        what = f'"{(statement.key or "").capitalize()}:" line'
        if not (is_note or statement.key in ("dice", "campaign")):
            return False
        if not self._joins_prose(part, reach, what, below_heading):
            return False
        words = prose_without_comment(part.text)
        statement.add(Part(part.number, words))
        statement.in_comment = words != part.text
        return True

    def _is_prose(self, line: str) -> bool:
        first, _, rest = line.casefold().partition(" ")
        addressed = first.rstrip(":") in self._fleet_words and (first.endswith(":") or may_be_order(rest))
        return not (addressed or opens_order(line))

    def _joins_prose(self, part: Part, reach: int, what: str, below_heading: bool = False) -> bool:
        """Whether the line is the rest of a note or comment. Where that is in doubt, the player is told."""
        if not self._is_prose(plain(part.text)):
            return False
        sure, like_order = below_heading or reach > self._prose_width, may_be_order(part.text)
        if not sure and (like_order or not self._wrapped_narrowly(part, reach)):
            return False
        if like_order or not sure:
            advice = "If it is an order, put a blank line first."
            self.warnings.append(
                Problem(part.number, part.text, f"This was read as the rest of the {what} above. {advice}")
            )
        return True

    def _wrapped_narrowly(self, part: Part, reach: int) -> bool:
        """No line of the text is wide enough to have taken the next word, and a sentence was left open."""
        above = self._lines[part.number - 2].rstrip()
        return reach > self._narrow_width and not above.endswith((".", "!", "?")) and ":" not in part.text


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _joint(statement: Statement, order: str, reach: int, indented: bool) -> str:
    """What joins a line to the order above it, or nothing if it begins another."""
    if statement.length > limits.LINE_LENGTH or not statement.parts[0].text:
        return ""
    above = statement.text
    if week := WEEK.match(above):
        above = week[2]
    if not above or END.fullmatch(above) or END.fullmatch(order):
        return ""
    dangling = _DANGLING.search(above[-12:]) is not None
    if _may_finish(above, order, reach, dangling):
        return " "
    runs_on = (dangling or above.endswith(";")) and reach > NARROWEST_PROSE
    if above.casefold().endswith(" until") or (runs_on and order.casefold().startswith("land ")):
        return " "
    if opens_order(order) or (":" in order and not dangling):
        return ""
    if dangling or above.endswith((":", ";")):
        return " "
    verb = re.split(r"\W", BULLET.sub("", order, count=1).casefold(), maxsplit=1)[0].replace("ize", "ise")
    if (
        (statement.block or indented)
        and ":" in above
        and verb in CLAUSE_VERBS
        and not above.endswith("battle")
    ):
        return "; "
    if _starts_afresh(above, order, verb):
        return ""
    if _ENDS_IN_NEW_NAME.search(above[-200:]):
        return " " if (indented or reach > NARROWEST_PROSE) and _may_end_name(order) else ""
    return " " if indented or reach > NARROWEST_ORDER else ""


def _starts_afresh(above: str, order: str, verb: str) -> bool:
    """`land` and `pay` are tasks too, and `if` may follow an option of `on meeting`."""
    if verb == "if":
        return bool(_THEN.search(order) or not _ENDS_IN_OPTION.search(above[-60:]))
    return verb in SIDE_VERBS and not (verb in ("land", "pay") and ":" in above)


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
