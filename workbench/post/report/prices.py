"""The opening report's house rules, price list and hits table."""

from workbench.post.report.outline import Bullets, Section, Table, Tone, plain
from workbench.rules.house import HouseRules
from workbench.rules.money import mt_text
from workbench.rules.odds import ROWS
from workbench.rules.ships import SHIP_TYPES, Cargo, ShipType

_COLUMNS = ("Type", "Code", "Size category", "MT", "Factor", "Speed", "Range", "Beams", "Hold", "From")


def house_rules(house: HouseRules) -> Section:
    return Section("House rules", [Bullets([(rule,) for rule in house.explanations()])])


def price_list(house: HouseRules) -> Section:
    designs = sorted(
        SHIP_TYPES.values(), key=lambda design: (design.size.rank, design.factor, design.hold, design.cost)
    )
    cargo = ", ".join(f"{kind.printed_name} {mt_text(house.price(kind.printed_name))}" for kind in Cargo)
    key = (
        "A ship's factor is shared between guns and defence; with no range it has no guns. "
        "Hold is in GU. From is the first week in which the type can be built."
    )
    table = Table(_COLUMNS, [_row(design, house) for design in designs], _COLUMNS[3:])
    return Section("Price list", [plain(f"Cargo: {cargo}."), plain(key, Tone.ASIDE), table], own_page=True)


def hits_table() -> Section:
    how = (
        "Guns against defence, rounded down to a row, give the odds; below 1:5 there is no effect. "
        "One die then gives the hits (rule 10.2)."
    )
    dice = tuple(f"Die {face}" for face in range(1, 7))
    rows = [(row.name, *map(str, row.hits)) for row in ROWS]
    return Section("Hits table", [plain(how, Tone.ASIDE), Table(("Odds", *dice), rows, dice)])


def _row(design: ShipType, house: HouseRules) -> tuple[str, ...]:
    first_week = design.first_week if design.first_week > 1 else 0
    figures = (design.factor, design.speed, design.gun_range, design.beams, design.hold, first_week)
    price = mt_text(house.price(design.name)).removesuffix(" MT")
    return design.name, design.designation, design.size, price, *(str(n) if n else "" for n in figures)
