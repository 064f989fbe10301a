"""From lines to statements: comments go, and what a mail program wrapped is joined again."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile

from workbench.orders import limits
from workbench.orders.grammar.vocabulary import CLAUSE_VERBS, NOTE_KEYS, SIDE_VERBS
from workbench.orders.likeness import BULLET, END, HEADING, WEEK, may_be_order, names_given, opens_order
from workbench.orders.prose import ProseJudge
from workbench.orders.sheet import Problem
from workbench.orders.spelling import plain, prose_without_comment, split_lines, visible, without_comment
from workbench.orders.standing import Option

NARROWEST_ORDER = 36
"""A line that the next word would have taken past this column may have been wrapped."""
NARROWEST_PROSE = 58
"""The same where any words at all could follow, and so the grammar cannot confirm a join."""
USUAL_WIDTH = 72
_SHOWN_TO_THE_ENEMY = ("press", "dice")

_DANGLING = re.compile(
    r"(?:[,&]|\b(?:and|or|not|then|to|via|at|as|from|until|else|otherwise|if|contact|of|with))$", re.I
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
_SHIP_IN_COMMENT = re.compile(r"# [0-9][-#0-9, ]*:")


@dataclass
class Part:
    number: int
    text: str
    joint: str = " "
    guessed: bool = False
    """Nothing but the width or indent of the lines says that it belongs to the line above."""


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
    below: str | None = None
    """The heading of the note above, if this may be the rest of it but was not plainly so."""

    @property
    def number(self) -> int:
        return self.parts[0].number

    @property
    def text(self) -> str:
        return (self.parts[0].text + "".join(part.joint + part.text for part in self.parts[1:])).strip()

    def add(self, part: Part) -> None:
        self.parts.append(part)
        self.length += len(part.text) + 1

    def _starts(self) -> list[int]:
        """Where in the text each line's words begin."""
        starts = [0]
        for before, part in pairwise(self.parts):
            starts.append(starts[-1] + len(before.text) + len(part.joint))
        return starts

    @property
    def last_start(self) -> int:
        return self._starts()[-1]

    @property
    def is_list(self) -> bool:
        return any(part.joint == "; " for part in self.parts)

    def split_at(self, offset: int) -> "tuple[Statement, Statement] | None":
        """The two statements that it falls into, if a later line starts at this offset or begins an order."""
        for index, (start, part) in enumerate(zip(self._starts(), self.parts, strict=True)):
            if index and part.joint == " " and (start == offset or (part.guessed and opens_order(part.text))):
                return Statement(self.parts[:index]), Statement(self.parts[index:])
        return None

    def rejoined_at(self, offset: int) -> "Statement | None":
        """With a space for the `;` put before a line, if this offset is in that line or just before it."""
        starts = self._starts()
        index = bisect_right(starts, offset + len("don't; ")) - 1
        if self.parts[index].joint != "; ":
            return None
        return replace(
            self, parts=[*self.parts[:index], replace(self.parts[index], joint=" "), *self.parts[index + 1 :]]
        )

    def pieces(self) -> "list[Statement]":
        """Each line that may have been meant by itself. A task gets the name of its fleet."""
        whom = self.text.partition(":")[0]
        pieces = [Statement(self.parts[:1])]
        for part in self.parts[1 : limits.ITEMS]:
            if part.joint == "; ":
                pieces.append(Statement([Part(part.number, f"{whom}: {part.text}")]))
            elif part.guessed:
                pieces.append(Statement([part]))
            else:
                pieces[-1].add(part)
        return pieces


class Statements:
    def __init__(self, text: str, fleets: tuple[str, ...] = ()) -> None:
        self._lines = split_lines(text)
        self._fleets = fleets
        self._doubted: tuple[int, str] = 0, ""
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
        statement.below = self._doubted[1] if self._doubted[0] == number else None
        statement.block = order.endswith(":") and not WEEK.match(order)
        return statement

    def _continues(self, statement: Statement, part: Part, reach: int, indented: bool) -> bool:
        """Joins the line to the statement above, if it belongs there."""
        line = plain(part.text)
        order = without_comment(line)
        if not order or HEADING.match(line):
            return False
        if statement.in_comment and self._joins_prose(part, reach, None):
            return True
        if statement.key:
            return self._continues_prose(statement, part, reach, indented)
        above = statement.parts[-1].text
        if self._begins_if_order(part.number, order) and not _LEADS_ON.search(above[-20:]):
            return False
        joint = _joint(statement, order, 0 if statement.in_comment else reach, indented)
        if joint:
            bullet = BULLET.match(order) if statement.block else None
            guessed = not (_DANGLING.search(above[-12:]) or above.endswith((":", ";")) or _ELSE.match(order))
            statement.add(Part(part.number, order[bullet.end() :] if bullet else order, joint, guessed))
            statement.in_comment = order != line
        return bool(joint)

    def _begins_if_order(self, number: int, order: str) -> bool:
        """An order's `if` has a `then`, perhaps some lines down. An option's or a guideline's has not."""
        if order[:3].casefold() != "if ":
            return False
        below = [plain(line[:400]) for line in self._lines[number : number + limits.DEPTH]]
        condition = takewhile(lambda line: line[:3].casefold() != "if ", below)
        return _THEN.search(re.split("[:;]", " ".join([order, *condition]))[0]) is not None

    def _continues_prose(self, statement: Statement, part: Part, reach: int, indented: bool) -> bool:
        is_note = statement.key in NOTE_KEYS
        below_heading = is_note and (indented or not statement.parts[0].text)
        if not (is_note or statement.key in ("dice", "campaign")):
            return False
        if not self._joins_prose(part, reach, statement.key, below_heading):
            return False
        words = prose_without_comment(part.text)
        statement.add(Part(part.number, words))
        statement.in_comment = words != part.text
        return True

    @cached_property
    def _judge(self) -> ProseJudge:
        given = (
            name
            for line in self._lines
            for name in names_given(plain(line[:400]))
            if opens_order(line.strip())
        )
        return ProseJudge((*self._fleets, *given))

    def _joins_prose(self, part: Part, reach: int, key: str | None, below_heading: bool = False) -> bool:
        """Whether the line is the rest of a note, or with no `key`, of a comment.

        Where that is in doubt the player is told, and if the enemy would see the words they are not joined.
        """
        line, sure = plain(part.text), below_heading or reach > self._prose_width
        if not (sure or self._wrapped_narrowly(part, reach)) or self._judge.is_order(line):
            return False
        if key and key in _SHOWN_TO_THE_ENEMY:
            above = "" if below_heading else self._lines[part.number - 2].rstrip()
            if not self._judge.is_plainly_prose(line, above, len(line) >= NARROWEST_PROSE):
                self._doubted = part.number, key.capitalize()
                return False
        like_order = self._judge.is_doubtful(line)
        if like_order and not sure:
            return False
        if like_order or not sure:
            what = f'"{key.capitalize()}:" line' if key else "comment"
            advice = (
                f"This was read as the rest of the {what} above. If it is an order, put a blank line first."
            )
            self.warnings.append(Problem(part.number, part.text, advice))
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
    if _goes_with_else(above, order, reach):
        return " "
    if _may_finish(above, order, reach, dangling):
        return " "
    runs_on = (dangling or above.endswith(";")) and reach > NARROWEST_PROSE
    if above.casefold().endswith((" until", " until the")) or (
        runs_on and order.casefold().startswith("land ")
    ):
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
    if verb == "if":
        return bool(_THEN.search(order) or not _TAKES_IF.search(above))
    return verb in SIDE_VERBS and not (verb in ("land", "pay", "scuttle") and ":" in above)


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
