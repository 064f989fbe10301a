"""What the page's script knows of the battles under way, and of the hits table."""

from workbench.intel.battles import Counter
from workbench.intel.view import Contact, PlayerView
from workbench.post.captions import Atlas
from workbench.post.report.client.chart_data import Json
from workbench.rules.house import HouseRules
from workbench.rules.odds import ROWS, odds_row
from workbench.rules.ships import SHIP_TYPES, Ship
from workbench.space.layout import Layout
from workbench.space.square_board import SquareBoard
from workbench.space.systems import BOARD_SIZE


def board_rules(house: HouseRules) -> Json:
    return {
        "size": BOARD_SIZE,
        "odds": [
            {
                "name": row.name,
                "guns": row.ratio.numerator,
                "defence": row.ratio.denominator,
                "hits": row.hits,
            }
            for row in ROWS
        ],
        "zeroIsTop": odds_row(1, 0, house.zero_defence) is ROWS[-1],
        "combine": house.combine_fire,
    }


def battles(view: PlayerView) -> list[Json]:
    atlas = Atlas(view)
    contacts = sorted(view.contacts, key=lambda met: not met.fighting)
    return [_battle(met, atlas) for met in contacts if any(c.ship for c in met.board.counters)]


def _battle(met: Contact, atlas: Atlas) -> Json:
    board, layout = met.board, met.board.layout
    assert board.square
    towed = {counter.ship.towing for counter in board.counters if counter.ship}
    return {
        "title": f"{'Battle' if met.fighting else 'Meeting'} at {atlas.label(board.square)}",
        "at": board.square,
        "fighting": met.fighting,
        "stars": [
            cell for star in layout.stars for cell in SquareBoard(Layout(), frozenset()).star_cells(star)
        ],
        "planets": layout.planets,
        "offal": board.offal,
        "walls": layout.walls,
        "ships": [_warship(c, c.ship, c.number in towed) for c in board.counters if c.ship],
        "contacts": [_contact(counter) for counter in board.counters if not counter.ship],
    }


def _warship(counter: Counter, ship: Ship, towed: bool) -> Json:
    bars = (
        (counter.held_by, "It is held, and moves only when it is swung (rule 10.5)."),
        (towed, "It is in tow, and moves only with its tug (rule 10.5)."),
        (counter.landed, "It has landed, and taking off is a whole move (rule 9.5)."),
        (not ship.points, "It is dead in space."),
    )
    return {
        "number": ship.number,
        "type": ship.type,
        "at": counter.at,
        "heading": counter.heading,
        "points": ship.points,
        "guns": 0 if counter.landed else ship.guns,
        "factor": ship.working_factor,
        "range": ship.design.gun_range,
        "beams": ship.working_beams,
        "gu": ship.goodies,
        "landed": counter.landed,
        "fixed": next((why for barred, why in bars if barred), ""),
    }


def _contact(counter: Counter) -> Json:
    designs = [design for design in SHIP_TYPES.values() if design.size is counter.size]
    strongest = 0 if counter.hulk else max(design.factor for design in designs)
    return {
        "number": counter.number,
        "title": f"{counter.label}: {counter.size}{', a hulk' if counter.hulk else ''}",
        "at": counter.at,
        "heading": counter.heading,
        "fragile": all(design.fragile for design in designs),
        "factor": max(0, strongest - counter.factor_lost),
        "guns": counter.most_guns,
    }
