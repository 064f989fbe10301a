"""What the page's script needs to write orders: the header, the words, the prices and the money."""

from collections import Counter
from email.utils import parseaddr
from enum import StrEnum

from workbench.intel.view import KnownStar, Letter, PlayerView, Recurring
from workbench.orders.sheet import Every
from workbench.orders.wording import say
from workbench.post.captions import one_line
from workbench.post.mail.message import address
from workbench.post.report.client.battle_data import battles, board_rules
from workbench.post.report.client.chart_data import Json, avoid_clauses
from workbench.post.report.client.phrases import menus, phrases, task_traits, words
from workbench.post.report.forces import standing_text
from workbench.rules.ships import SHIP_TYPES, Cargo, Kind, ShipType

_FLEET_NAMES = {Kind.SPY: "Eyes", Kind.MERCHANT: "Settlers"}
_CODES = Counter(design.designation.casefold() for design in SHIP_TYPES.values())


class PageUse(StrEnum):
    MAIL = "mail"
    """It writes orders for the player to send, and so holds his password."""
    PRACTICE = "practice"
    """It hands its draft to the workbench that shows it."""
    READING = "reading"


def order_data(view: PlayerView, letter: Letter, use: PageUse) -> Json:
    campaign, mailing = one_line(view.campaign), view.mailing + 1
    stocks = {stock.yard and stock.yard.at: stock.amount for stock in view.stocks}
    yards = [star for star in view.stars if star.is_yard and star.owner is view.side]
    header = {"Campaign": campaign, "Side": view.side, "Mailing": mailing, "Password": letter.password}
    return {
        "header": [f"{key}: {words}" for key, words in header.items()] if use is PageUse.MAIL else [],
        "draft": f"Space Centurions: {campaign}, {view.side} at {view.home.number}, mailing {mailing}",
        "subject": f"{campaign}: {view.side}'s orders for mailing {mailing}",
        "file": f"orders-{view.side}-{mailing}.txt",
        "referee": parseaddr(address(letter.referee_email or "") or "")[1],
        "use": use,
        "week": view.week,
        "phrases": phrases(),
        **task_traits(),
        "menus": menus(),
        "words": words(),
        "designs": [_design(design, view) for design in SHIP_TYPES.values()],
        "cargo": {cargo: view.house.price(cargo.printed_name) for cargo in Cargo},
        "yards": [_yard(star, stocks.get(star.at, 0), view) for star in yards],
        "pool": stocks.get(None, 0),
        "recurring": [_recurring(entry, view.week) for entry in view.recurring],
        "avoid": avoid_clauses(view.defaults),
        "standing": standing_text(view.defaults),
        "taken": [*view.gazetteer().fleets, *(star.name for star in view.stars if star.name)],
        "battles": battles(view),
        "board": board_rules(view.house),
    }


def _design(design: ShipType, view: PlayerView) -> Json:
    code = design.designation
    return {
        "name": design.name,
        "code": code if _CODES[code.casefold()] == 1 and not code.isdigit() else "",
        "kind": design.kind,
        "fleet": _FLEET_NAMES.get(design.kind, "Squadron"),
        "price": view.house.price(design.name),
        "factor": design.factor,
        "speed": design.speed,
        "range": design.gun_range,
        "beams": design.beams,
        "hold": design.hold,
        "from": design.first_week,
    }


def _yard(star: KnownStar, stock: int, view: PlayerView) -> Json:
    piles = [pile for pile in view.piles if pile.at == star.at and not pile.drifting]
    waiting = [(pile.gu, pile.sgu, pile.docks) for pile in piles] or [(0, 0, 0)]
    return {
        "at": star.at,
        "stock": stock,
        "pooled": bool(star.kind and star.kind.is_home),
        "waiting": dict(zip(Cargo, waiting[0], strict=True)),
    }


def _recurring(entry: Recurring, week: int) -> Json:
    once = entry.order.order if isinstance(entry.order, Every) else entry.order
    return {"number": entry.number, "words": say(entry.order), "due": say(once) if entry.due <= week else ""}
