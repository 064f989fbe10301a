"""A ship's damage and cargo as a campaign file or a battle file gives them (rules 4.1, 4.2)."""

from collections.abc import Iterator

from msgspec import Struct, structs

from workbench.errors import Illegal
from workbench.rules.damage import Damage, damaged
from workbench.rules.ships import Ship


class ShipStateKeys(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What is left out is as the ship was built."""

    factor: int | None = None
    speed: int | None = None
    beams: int | None = None
    gu: int = 0
    sgu: int = 0
    docks: int = 0
    asteroid_damage: bool = False

    def applied_to(self, new: Ship) -> Ship:
        """Unchecked. Beams that the file leaves out have gone with the factor (rule 10.3)."""
        worn = damaged(new, Damage(factor=0 if self.factor is None else max(new.factor - self.factor, 0)))
        given = {key: getattr(self, key) for key in ShipStateKeys.__struct_fields__}
        return structs.replace(worn, **{key: value for key, value in given.items() if value is not None})


def impossibilities(ship: Ship) -> Iterator[tuple[str, str]]:
    """Each key whose value no ship of this type can have, with the reason."""
    design = ship.design
    for key, most in (("factor", design.factor), ("speed", design.speed), ("beams", design.beams)):
        if not 0 <= (value := getattr(ship, key)) <= most:
            yield key, f"A {ship.type} has {key} from 0 to {most}, not {value} (rule 4.1)."
    for key, count in (("gu", ship.gu), ("sgu", ship.sgu), ("docks", ship.docks)):
        if count < 0 or (count and ship.room < 0):
            yield (
                key,
                f"A {ship.type} has room for 0 to {design.hold} GU; an SGU or a dock takes 4 (rule 4.2).",
            )


def checked_ship(ship: Ship) -> Ship:
    for _, reason in impossibilities(ship):
        raise Illegal(reason)
    return ship
