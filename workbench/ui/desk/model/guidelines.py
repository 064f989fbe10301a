"""A fleet's guidelines as they are typed into a box, without the words that begin the order."""

from workbench.errors import Unreadable
from workbench.orders.combat import Guidelines
from workbench.orders.gazetteer import Gazetteer
from workbench.orders.parser import parse
from workbench.orders.sheet import ToShips
from workbench.space.layout import Game

FOR_ALL = "all: in battle "


def read_guidelines(text: str, game: Game) -> Guidelines:
    if not text.strip():
        return Guidelines()
    reading = parse(FOR_ALL + text, Gazetteer(game=game))
    if reading.errors:
        raise Unreadable(f"{text}\n{reading.errors[0].message}")
    order = reading.sheet.lines[0].order
    if not (isinstance(order, ToShips) and order.standing and order.standing.guidelines) or order.tasks:
        raise Unreadable(f'"{text}" is not a list of guidelines, such as: close, guns 60%, capture')
    return order.standing.guidelines
