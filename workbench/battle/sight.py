"""What each side sees of a battle (rules 9.3, 13)."""

from collections.abc import Iterable, Mapping

from msgspec import structs

from workbench.battle.state import Battle, Combatant, Observation
from workbench.intel.battles import BattleView, Counter, Duty
from workbench.rules.ships import ShipId
from workbench.rules.sides import Side
from workbench.space.layout import Game, Layout, Spot
from workbench.space.square_board import board_of


class Horizon:
    """All that some ships can see: their own boards and 80 squares around them (rule 9.3)."""

    def __init__(self, game: Game, lookouts: Iterable[Spot]) -> None:
        self._boundless = game is not Game.SQUARES
        boards = {board_of(spot) for spot in lookouts}
        self.boards = {(x + dx, y + dy) for x, y in boards for dx in (-1, 0, 1) for dy in (-1, 0, 1)}

    def __contains__(self, spot: Spot) -> bool:
        return self._boundless or board_of(spot) in self.boards


def horizon(battle: Battle, side: Side) -> Horizon:
    return Horizon(battle.layout.game, (c.at for c in battle.combatants if c.ship.side is side))


def sides_in(battle: Battle) -> list[Side]:
    present = {combatant.ship.side for combatant in battle.combatants}
    return [side for side in Side if side in present]


def look_around(battle: Battle) -> Battle:
    """Forgets the enemies that are out of sight, and numbers new ones by board position (rule 13)."""
    horizons = {side: horizon(battle, side) for side in sides_in(battle)}
    next_contact = dict(battle.next_contact)
    for combatant in battle.combatants:
        for side, known in combatant.contacts.items():
            next_contact[side] = max(next_contact.get(side, 1), known.number + 1)
    combatants = []
    for combatant in sorted(battle.combatants, key=lambda c: c.at):
        watchers = [
            s for s, seen in horizons.items() if s is not combatant.ship.side and combatant.at in seen
        ]
        if watchers != list(combatant.contacts):
            contacts = {
                s: combatant.contacts.get(s) or _new_contact(s, next_contact, battle.turn) for s in watchers
            }
            combatant = structs.replace(combatant, contacts=contacts)
        combatants.append(combatant)
    return structs.replace(battle, combatants=tuple(combatants), next_contact=next_contact)


def _new_contact(side: Side, next_contact: dict[Side, int], turn: int) -> Observation:
    number = next_contact.get(side, 1)
    next_contact[side] = number + 1
    return Observation(number, seen_since=turn)


def contact(battle: Battle, viewer: Side, number: int) -> Combatant | None:
    """The enemy that the viewer knows by this contact number."""
    known = (c for c in battle.combatants if viewer in c.contacts and c.contacts[viewer].number == number)
    return next(known, None)


def sees(viewer: Side | None, combatant: Combatant) -> bool:
    return viewer is None or viewer is combatant.ship.side or viewer in combatant.contacts


def view(battle: Battle, viewer: Side | None, also: Iterable[Spot] = ()) -> BattleView:
    """The battle as one side knows it, or with no viewer all of it. Counters are listed by position.

    `also` adds places that the side looked from this turn, though it may have no ship there now.
    """
    shown = sorted((c for c in battle.combatants if sees(viewer, c)), key=lambda c: c.at)
    places = {c.ship.id: c.at for c in shown}
    tugs = {(c.ship.side, c.ship.towing): c.at for c in shown if c.ship.towing}
    layout, offal = battle.layout, sorted({patch.at for patch in battle.offal})
    if viewer is not None:
        seen = Horizon(layout.game, [*also, *(c.at for c in shown if c.ship.side is viewer)])
        layout, offal = _charted(layout, seen), [spot for spot in offal if spot in seen]
    escaped = [ship.side for ship in battle.escaped] if battle.mission else []
    return BattleView(
        viewer=viewer,
        layout=layout,
        turn=battle.turn,
        counters=tuple(_counter(c, viewer, places, tugs.get(c.ship.id)) for c in shown),
        offal=tuple(offal),
        square=battle.square,
        mission=battle.mission,
        escaped={side: escaped.count(side) for side in Side if side in escaped},
        quiet_turns=battle.lull.turns,
    )


def _charted(layout: Layout, seen: Horizon) -> Layout:
    """The layout without the boards that only the enemy has reached."""
    return Layout(
        game=layout.game,
        stars=tuple(star for star in layout.stars if star in seen),
        planets=tuple(planet for planet in layout.planets if planet in seen),
        values=tuple(value for value in layout.values if value in seen),
        walls=tuple(wall for wall in layout.walls if wall in seen.boards),
    )


def _counter(c: Combatant, viewer: Side | None, places: Mapping[ShipId, Spot], tug: Spot | None) -> Counter:
    ship, design = c.ship, c.ship.design
    plain = Counter(
        side=ship.side,
        number=0,
        size=design.size,
        at=c.at,
        heading=c.heading,
        landed=c.landed,
        held_by=places.get(c.held.by) if c.held else None,
        towed_by=tug,
        held_turns=c.held.turns if c.held else 0,
        surrendering=c.surrendering,
    )
    if viewer is not None and viewer is not ship.side:
        return structs.replace(plain, **structs.asdict(c.contacts[viewer]))
    return structs.replace(
        plain,
        number=ship.number,
        ship=ship,
        fleet=c.fleet,
        guidelines=c.guidelines,
        factor_lost=design.factor - ship.factor,
        speed_lost=design.speed - ship.speed,
        hulk=ship.is_hulk,
        stopped=design.fragile and ship.speed == 0,
        delivered=c.delivered,
        stands=c.stands,
        holds_fire=(c.stands or (c.duty.shadows and not c.guidelines.manoeuvre)) and not c.provoked,
        duty=None if c.duty == Duty() else c.duty,
        intent=c.intent,
    )
