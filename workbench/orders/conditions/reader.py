"""Conditions. `not` binds tightest, then `and`, then `or`."""

from fractions import Fraction

from workbench.orders import limits
from workbench.orders.conditions.facts import (
    Allegiance,
    AllOf,
    AnyOf,
    Condition,
    EnemyHas,
    EnemySeen,
    FleetAt,
    FleetIs,
    MoneyAt,
    Not,
    Outnumbered,
    Plight,
    StarHasMore,
    StarIs,
)
from workbench.orders.keywords import AFTER_NAME
from workbench.orders.places import Place
from workbench.orders.terms.goods import cargo_kind
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase, is_figure
from workbench.rules.money import MT
from workbench.rules.ships import Cargo, Size

_ALLEGIANCES = {
    "ours": Allegiance.OURS, "mine": Allegiance.OURS,
    "enemy - held": Allegiance.ENEMY, "enemy ' s": Allegiance.ENEMY, "enemy": Allegiance.ENEMY,
    "theirs": Allegiance.ENEMY, "unowned": Allegiance.UNOWNED,
}  # fmt: skip
_PLIGHTS = {plight.value: plight for plight in Plight}
_SIZES = {
    form: size
    for size in Size
    for form in (size.casefold(), size.casefold().removesuffix("s"), size.casefold() + "s")
} | {"fortress": Size.FORTRESSES, "spies": Size.SPY}
_MONEY_SIGNS = ("mt", "megatons")


class ConditionReader:
    def __init__(self, phrase: Phrase, names: Names, on_meeting: bool) -> None:
        self._phrase, self._names, self._on_meeting = phrase, names, on_meeting

    def read(self, depth: int = 0) -> Condition:
        parts = [self._all_of(depth)]
        while self._phrase.take("or", ", or"):
            parts.append(self._all_of(depth))
        return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))

    def _all_of(self, depth: int) -> Condition:
        parts = [self._single(depth)]
        while self._phrase.take("and", ", and"):
            parts.append(self._single(depth))
        return parts[0] if len(parts) == 1 else AllOf(tuple(parts))

    def _single(self, depth: int) -> Condition:
        phrase = self._phrase
        if depth > limits.DEPTH:
            raise phrase.error(f"Conditions may be at most {limits.DEPTH} deep.")
        if about_fleet := self._about_fleet():
            return about_fleet
        if phrase.take("not"):
            return Not(self._single(depth + 1))
        if phrase.sees("(") and not (is_figure(phrase.peek(1)) and phrase.peek(4) == ")"):
            phrase.index += 1
            inner = self.read(depth + 1)
            phrase.expect(")")
            return inner
        return self._about_enemy() or self._about_money() or self._about_star()

    def _about_fleet(self) -> Condition | None:
        """A navy bears its star's name, so only the words after `is` tell which is meant."""
        phrase, start = self._phrase, self._phrase.index
        fleet = self._names.roster.known_fleet(phrase)
        if fleet and (verb := phrase.take("is not", "is")):
            fact: Condition | None = None
            if phrase.take("at"):
                fact = FleetAt(fleet, self._names.chart.place(phrase))
            elif plight := phrase.take(*_PLIGHTS):
                fact = FleetIs(fleet, _PLIGHTS[plight])
            elif not phrase.sees(*_ALLEGIANCES):
                raise phrase.wanted('"at", "damaged", "in battle" or "lost"', [*_PLIGHTS, *Allegiance])
            if fact:
                return Not(fact) if verb == "is not" else fact
        phrase.index = start
        return None

    def _about_enemy(self) -> Condition | None:
        phrase = self._phrase
        if phrase.sees("no enemy"):
            phrase.index += 1
            return Not(self._sighting())
        if phrase.sees("outnumbered", "enemy has", "the enemy has") and not self._on_meeting:
            raise phrase.error('"outnumbered" and "enemy has" are conditions only after "on meeting".')
        if phrase.take("outnumbered"):
            return Outnumbered()
        if phrase.take("enemy has", "the enemy has"):
            phrase.take("a", "an")
            if not phrase.sees(*_SIZES):
                raise phrase.wanted("a size category such as Birds or Heavy Cruiser", list(Size))
            size = phrase.choose(_SIZES, "a size category")
            phrase.expect("or larger", "or bigger")
            return EnemyHas(size)
        return self._sighting() if phrase.sees("enemy", "the enemy", "an enemy") else None

    def _sighting(self) -> EnemySeen:
        phrase = self._phrase
        phrase.expect("enemy", "the enemy", "an enemy")
        phrase.take("is")
        phrase.expect("seen", "sighted")
        if phrase.take("at"):
            return EnemySeen(0, self._names.chart.place(phrase))
        if not phrase.take("within"):
            return EnemySeen()
        within = phrase.number("the distance", 0, limits.STEPS)
        phrase.take("squares", "square")
        phrase.expect("of")
        return EnemySeen(within, self._names.chart.place(phrase))

    def _about_money(self) -> Condition | None:
        phrase = self._phrase
        if not any(phrase.sees(*_MONEY_SIGNS, ahead=ahead) for ahead in range(1, 9)):
            return None
        if not all(
            word == "," or word not in AFTER_NAME
            for word in map(phrase.peek, range(phrase.length_to(_MONEY_SIGNS)))
        ):
            return None
        amount = self._megatons()
        phrase.expect(*_MONEY_SIGNS)
        phrase.expect("at")
        return MoneyAt(int(amount * MT), self._names.chart.yard(phrase))

    def _megatons(self) -> Fraction:
        phrase = self._phrase
        amount = phrase.measure("the number of MT", limits.MEGATONS)
        while phrase.sees(",") and len(phrase.peek(1).partition(".")[0]) == 3:
            phrase.index += 1
            amount = 1000 * amount + phrase.measure("the number of MT", 1000)
        if (amount * MT).denominator != 1 or amount > limits.MEGATONS:
            raise phrase.error(f"MT are counted in whole quarters, up to {limits.MEGATONS:,} (rule 1.3).")
        return amount

    def _about_star(self) -> Condition:
        phrase = self._phrase
        verb_at = phrase.length_to(AFTER_NAME)
        verb_at += phrase.peek(verb_at + 1) == "not"
        if phrase.sees("at", *_PLIGHTS, ahead=verb_at + 1):
            raise self._names.roster.unknown_fleet(phrase)
        if phrase.peek() in AFTER_NAME:
            raise phrase.wanted('a condition such as "Rana is ours"')
        star = self._names.chart.star(phrase)
        verb = phrase.expect("is not", "is", "has more than")
        if verb == "has more than":
            return self._garrison(star)
        fact = StarIs(star, phrase.choose(_ALLEGIANCES, '"ours", "enemy" or "unowned"'))
        return Not(fact) if verb == "is not" else fact

    def _garrison(self, star: Place) -> Condition:
        count = self._phrase.number("the number of GU", 0)
        if cargo_kind(self._phrase) is not Cargo.GU:
            raise self._phrase.error('Write it as in "Rana has more than 3 GU".')
        return StarHasMore(star, count)
