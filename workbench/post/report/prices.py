"""The house rules, price list and hits table."""

from collections.abc import Sequence
from itertools import groupby

from workbench.post.report.outline import Bullets, Section, Table, Tone, plain
from workbench.rules.house import HouseRules
from workbench.rules.money import mt_text
from workbench.rules.odds import ROWS
from workbench.rules.ships import SHIP_TYPES, Cargo, ShipType

_COLUMNS = ("Type", "Code", "MT", "Factor", "Speed", "Range", "Beams", "Hold")


def house_rules(house: HouseRules) -> Section:
    return Section("House rules", [Bullets([(rule,) for rule in house.explanations()])], reference=True)


def rule_changes(changes: Sequence[str]) -> Section:
    return Section("Changed rules", [Bullets([(change,) for change in changes])] if changes else [])


def price_list(house: HouseRules) -> Section:
    designs = sorted(SHIP_TYPES.values(), key=lambda d: (d.size.rank, d.first_week, d.factor, d.hold, d.cost))
    rows: list[tuple[str, ...]] = []
    for (size, week), alike in groupby(designs, key=lambda design: (design.size, design.first_week)):
        rows += [(f"{size}, from week {week}" if week > 1 else size,), *(_row(d, house) for d in alike)]
    cargo = ", ".join(f"{kind.printed_name} {mt_text(house.price(kind.printed_name))}" for kind in Cargo)
    key = (
        "A ship's factor is shared between guns and defence; with no range it has no guns. "
        "Hold is in GU. The headings are the size categories, which are all that an enemy sees."
    )
    table = Table(_COLUMNS, rows, _COLUMNS[2:])
    return Section("Price list", [plain(f"Cargo: {cargo}."), plain(key, Tone.ASIDE), table], reference=True)


def hits_table() -> Section:
    how = (
        "Guns against defence, rounded down to a row, give the odds; below 1:5 there is no effect. "
        "One die then gives the hits (rule 10.2)."
    )
    dice = tuple(f"Die {face}" for face in range(1, 7))
    rows = [(row.name, *map(str, row.hits)) for row in ROWS]
    return Section("Hits table", [plain(how, Tone.ASIDE), Table(("Odds", *dice), rows, dice)], reference=True)


def _row(design: ShipType, house: HouseRules) -> tuple[str, ...]:
    figures = (design.factor, design.speed, design.gun_range, design.beams, design.hold)
    price = mt_text(house.price(design.name)).removesuffix(" MT")
    return design.name, design.designation, price, *(str(n) if n else "" for n in figures)
