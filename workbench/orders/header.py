"""The lines that say whose orders these are."""

from collections.abc import Iterable

from workbench.errors import Unreadable
from workbench.orders import limits
from workbench.orders.grammar.vocabulary import HEADER_KEYS
from workbench.orders.sheet import Header, Problem
from workbench.orders.spelling import folded, plain
from workbench.orders.statements import Statement
from workbench.orders.terms.phrase import Phrase
from workbench.rules.sides import side_named


def shown(statement: Statement) -> str:
    """A heading's line as it may be printed. A password never is."""
    words = "(not shown)" if statement.key == "password" else statement.text
    return f"{(statement.key or '').capitalize()}: {words}"


def header_of(statements: Iterable[Statement]) -> tuple[Header, list[Problem]]:
    values: dict[str, str] = {}
    dice: list[str] = []
    errors = []
    for statement in statements:
        key = statement.key
        if key not in HEADER_KEYS or key is None or not statement.text:
            continue
        try:
            if key == "dice":
                dice.append(plain(statement.text))
            elif folded(values.setdefault(key, value := _value(key, statement.text))) != folded(value):
                raise Unreadable(f"An earlier line gives another {key}. Send one set of orders at a time.")
        except Unreadable as error:
            errors.append(Problem(statement.number, shown(statement), str(error)))
    side, mailing = values.get("side"), values.get("mailing")
    header = Header(
        campaign=values.get("campaign"),
        side=side_named(side) if side else None,
        mailing=int(mailing) if mailing else None,
        password=values.get("password"),
        dice=" ".join(dict.fromkeys(dice)),
    )
    return header, errors


def _value(key: str, words: str) -> str:
    if key == "side":
        return side_named(plain(words)[:80].strip("\"'."))
    if key == "password":
        return plain(words).strip("\"'")
    if key == "mailing":
        phrase = Phrase(words)
        phrase.take("#", "no .", "no")
        number = phrase.number("the mailing's number", 0, limits.NUMBER)
        phrase.take(".")
        if phrase.peek():
            raise phrase.wanted("only the mailing's number")
        return str(number)
    return words
