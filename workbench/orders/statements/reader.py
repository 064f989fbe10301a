"""From lines to statements: comments go, and what a mail program wrapped is joined again."""

import re
from collections.abc import Iterator
from functools import cached_property

from workbench.orders import limits
from workbench.orders.grammar.vocabulary import NOTE_KEYS
from workbench.orders.likeness import BULLET, HEADING, WEEK, names_given, opens_order
from workbench.orders.sheet import Problem
from workbench.orders.spelling import plain, prose_without_comment, split_lines, visible, without_comment
from workbench.orders.statements.joints import (
    NARROWEST_ORDER,
    NARROWEST_PROSE,
    begins_if_order,
    is_guess,
    joint_for,
)
from workbench.orders.statements.prose import ProseJudge
from workbench.orders.statements.statement import Part, Statement

USUAL_WIDTH = 72
_SHOWN_TO_THE_ENEMY = ("press", "dice")
_SHIP_IN_COMMENT = re.compile(r"# [0-9][-#0-9, ]*:")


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
                follows_note = bool(current and current.key in NOTE_KEYS)
                current = self._begin(number, line) if line else None
                if current:
                    current.follows_note = follows_note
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
        if begins_if_order(above, order, self._lines[part.number : part.number + limits.DEPTH]):
            return False
        joint = joint_for(statement, order, 0 if statement.in_comment else reach, indented)
        if joint:
            bullet = BULLET.match(order) if statement.block else None
            statement.add(
                Part(part.number, order[bullet.end() :] if bullet else order, joint, is_guess(above, order))
            )
            statement.in_comment = order != line
        return bool(joint)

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
