"""Rolling the turn's attacks for hits and damage (rules 10.2, 10.3, 10.4)."""

from collections import Counter

from workbench.battle.log import Viewer, name
from workbench.battle.sight import sees
from workbench.battle.state import Attack
from workbench.battle.turn.field import Field, Piece
from workbench.battle.turn.gunnery import lay_guns
from workbench.intel.battles import Shot
from workbench.rules.counting import counted
from workbench.rules.damage import FIRST_ROLL, SECOND_ROLL, Damage, after_guns, damaged
from workbench.rules.dice import Dice, Roll
from workbench.rules.odds import Kill


class Story:
    """What an attack did, in the words of those who see it and of those who know the target."""

    def __init__(self) -> None:
        self.rule = "10.2"
        self.seen: list[str] = []
        self.known: list[str] = []

    def add(self, seen: str, known: str | None = None) -> None:
        self.seen.append(seen)
        self.known.append(known or seen)


def fire(field: Field) -> None:
    """All fire is simultaneous, so wrecks are taken off only when every attack has been rolled."""
    field.attacks = lay_guns(field)
    wrecks: list[Piece] = []
    for attack in field.attacks:
        target, story, first_roll = field.pieces[attack.target], Story(), len(field.dice.rolls)
        target.fired_on_by.update(salvo.ship for salvo in attack.salvos)
        if target in wrecks:
            story.add(". It is already destroyed")
        elif not _survives(field, attack, target, story):
            wrecks.append(target)
        _report(field, attack, story, tuple(field.dice.rolls[first_roll:]), target not in wrecks)
    _count_guns(field)
    field.provoke(field.pieces[attack.target] for attack in field.attacks)
    for wreck in wrecks:
        field.destroy(wreck)


def _survives(field: Field, attack: Attack, target: Piece, story: Story) -> bool:
    if target.ship.design.fragile or attack.odds:
        field.strikers.add(attack.salvos[0].ship[0])
    if target.ship.design.fragile:
        return _survives_guns(target, attack.guns, story)
    target.observe_row(attack)
    if attack.odds is None:
        story.add(" is below 1:5, and has no effect")
        return True
    dice = field.dice.within(attack.label)
    die = dice.roll("hits")
    hits = attack.odds.hits[die.value - 1]
    story.add(f", row {attack.odds.name}, die {_face(die)}: ")
    if hits is Kill.DESTROYED:
        story.add("destroyed")
        return False
    story.add(counted(hits, "hit") if hits else "no hit")
    spare = any(field.pieces[salvo.ship].plot.capture for salvo in attack.salvos)
    return _survives_hits(target, hits, spare, dice, story)


def _survives_guns(target: Piece, guns: int, story: Story) -> bool:
    story.rule = "10.4"
    ship = after_guns(target.ship, guns)
    story.add(f", and no roll against a Spy or merchant. It is {'stopped dead' if ship else 'destroyed'}")
    if ship:
        target.change(ship=ship)
        target.observe(lambda _: {"stopped": True})
    return ship is not None


def _survives_hits(target: Piece, hits: int, spare: bool, dice: Dice, story: Story) -> bool:
    for hit in range(1, hits + 1):
        if target.ship.is_hulk:
            target.observe(lambda _: {"hulk": True})
            story.add(". The hits stop at a hulk" if spare else f". Hit {hit} destroys the hulk")
            return spare
        damage, faces = _roll_damage(dice, hit)
        told = f"{'. Damage (10.3): ' if hit == 1 else '; '}{faces}, {damage}"
        story.add(told, f"{told} at speed 0, a miss" if damage.speed and not target.ship.speed else None)
        target.change(ship=damaged(target.ship, damage))
        target.observe_damage(damage)
    if hits and target.ship.is_hulk:
        target.observe(lambda _: {"hulk": True})
        story.add(". It is a hulk")
    return True


def _roll_damage(dice: Dice, hit: int) -> tuple[Damage, str]:
    first = dice.roll(f"damage {hit}")
    if (damage := FIRST_ROLL[first.value - 1]) is not None:
        return damage, f"die {_face(first)}"
    second = dice.roll(f"damage {hit} again")
    return SECOND_ROLL[second.value - 1], f"die {_face(first)} then {_face(second)}"


def _face(roll: Roll) -> str:
    return f"{roll.value} (by hand)" if roll.by_hand else str(roll.value)


def _report(field: Field, attack: Attack, story: Story, rolls: tuple[Roll, ...], afloat: bool) -> None:
    """A side that cannot see every ship in the attack is told nothing of it."""
    target = field.pieces[attack.target]
    firing = [(field.pieces[salvo.ship], salvo) for salvo in attack.salvos]
    viewers = [v for v in field.log.witnesses(target.now) if all(sees(v, piece.now) for piece, _ in firing)]

    def words(viewer: Viewer) -> str:
        ships = " and ".join(
            f"{name(piece.now, viewer)} fires {counted(salvo.guns, 'gun')} "
            f"at range {field.board.range_text(salvo.range)}"
            for piece, salvo in firing
        )
        opening = f"{ships} on {name(target.now, viewer)}: {counted(attack.guns, 'gun')}"
        if viewer not in (None, target.ship.side):
            return f"{opening}{''.join(story.seen)}."
        against = "" if target.ship.design.fragile else f" to {attack.defence or 'no'} defence"
        left = f" {_condition(target)}" if afloat and len(rolls) > 1 else ""
        return f"{opening}{against}{''.join(story.known)}.{left}"

    field.log.write(viewers, story.rule, words, rolls)
    shots = [Shot(piece.ship.side, piece.at, target.at, salvo.guns) for piece, salvo in firing]
    for viewer in viewers:
        field.log.shots[viewer] += shots


def _condition(piece: Piece) -> str:
    ship = piece.ship
    return f"It has factor {ship.factor}, speed {ship.speed} and {counted(ship.beams, 'beam')} left."


def _count_guns(field: Field) -> None:
    fired: Counter[Piece] = Counter()
    for attack in field.attacks:
        for salvo in attack.salvos:
            fired[field.pieces[salvo.ship]] += salvo.guns
    for piece, guns in fired.items():
        piece.observe_fire(guns, field.number)
