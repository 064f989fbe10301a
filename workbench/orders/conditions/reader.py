"""Conditions. `not` binds tightest, then `and`, then `or`."""

from fractions import Fraction
from itertools import takewhile

from workbench.orders import limits
from workbench.orders.conditions.enemy import about_enemy
from workbench.orders.conditions.facts import (
    Allegiance,
    AllOf,
    AnyOf,
    Condition,
    FleetAt,
    FleetCarries,
    FleetHere,
    FleetIs,
    MoneyAt,
    Not,
    Plight,
    StarHasMore,
    StarIs,
    WeekReached,
)
from workbench.orders.conditions.parts import IS, comparison, negated
from workbench.orders.keywords import AFTER_NAME, ELSE
from workbench.orders.places import Place
from workbench.orders.terms import dates
from workbench.orders.terms.goods import cargo_kind
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase, is_figure
from workbench.rules.money import MT
from workbench.rules.ships import Cargo

_ALLEGIANCES = {
    "ours": Allegiance.OURS, "mine": Allegiance.OURS,
    "enemy - held": Allegiance.ENEMY, "enemy ' s": Allegiance.ENEMY, "enemy": Allegiance.ENEMY,
    "the enemy ' s": Allegiance.ENEMY, "theirs": Allegiance.ENEMY, "his": Allegiance.ENEMY,
    "unowned": Allegiance.UNOWNED,
}  # fmt: skip
_PLIGHTS = {plight.value: plight for plight in Plight} | {
    "destroyed": Plight.LOST,
    "in combat": Plight.IN_BATTLE,
}
_WHOLE = ("repaired", "undamaged", "whole")
_STATES = (*_PLIGHTS, *_WHOLE, "empty")
_CARRIES = ("carries", "carry", "has", "have")
_AFTER_FLEET = AFTER_NAME | {"are", "isn", "aren", *_CARRIES}
_MONEY_SIGNS = ("mt", "megatons")
_OWNER = ("we have", "i have", "there is", "there are")


def read_condition(phrase: Phrase, names: Names, depth: int = 0) -> Condition:
    return _Reader(phrase, names).any_of(depth)


class _Reader:
    def __init__(self, phrase: Phrase, names: Names) -> None:
        self._phrase, self._names = phrase, names

    def any_of(self, depth: int) -> Condition:
        parts = [self._all_of(depth)]
        while self._goes_on("or"):
            parts.append(self._all_of(depth))
        return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))

    def _all_of(self, depth: int) -> Condition:
        parts = [self._single(depth)]
        while self._goes_on("and"):
            parts.append(self._single(depth))
        return parts[0] if len(parts) == 1 else AllOf(tuple(parts))

    def _goes_on(self, joint: str) -> bool:
        """In `wait until Rana is ours and go home`, the `and` begins the next task."""
        phrase, start = self._phrase, self._phrase.index
        if not phrase.take(joint, f", {joint}"):
            return False
        is_verb = phrase.peek() in self._names.clause_verbs or phrase.peek() in ("then", *ELSE)
        if is_verb and not (self._sees_fleet() or self._names.chart.sees_name(phrase)):
            phrase.index = start
        return phrase.index != start

    def _sees_fleet(self) -> bool:
        phrase, start = self._phrase, self._phrase.index
        found = self._names.roster.known_group(phrase, before=_AFTER_FLEET) and phrase.sees(*IS, *_CARRIES)
        phrase.index = start
        return bool(found)

    def _single(self, depth: int) -> Condition:
        phrase = self._phrase
        if depth > limits.DEPTH:
            raise phrase.error(f"Conditions may be at most {limits.DEPTH} deep.")
        if about_fleet := self._about_fleet():
            return about_fleet
        if dates.sees_week(phrase):
            week = WeekReached(dates.week(phrase, self._names.week))
            phrase.take("has come", "comes")
            return week
        if phrase.take("not"):
            return Not(self._single(depth + 1))
        if phrase.sees("(") and not (is_figure(phrase.peek(1)) and phrase.peek(4) == ")"):
            phrase.index += 1
            inner = self.any_of(depth + 1)
            phrase.expect(")")
            return inner
        return about_enemy(phrase, self._names) or self._about_money() or self._about_star()

    def _about_fleet(self) -> Condition | None:
        """A navy bears its star's name, so only the words after the name tell which is meant."""
        phrase, start = self._phrase, self._phrase.index
        is_star = self._names.chart.sees_place(phrase)
        fleet = self._names.roster.known_group(phrase, before=_AFTER_FLEET)
        if fleet is None and not is_star and phrase.sees(*_STATES):
            return self._state("")
        if fleet is None and phrase.sees("it has") and phrase.last_places and self._sees_load(False):
            label = phrase.last_places[-1].label
            if not label.startswith("("):
                phrase.doubt(f'"it" is read as {label}. For the GU aboard, write "it carries".')
                return None
        if fleet is None and phrase.take("it", "they"):
            fleet = ""
        phrase.last_fleet = fleet or phrase.last_fleet
        if fleet is not None and (verb := phrase.take(*IS)):
            is_ours = fleet.casefold() != "enemy" or phrase.sees("at", *_STATES)
            if is_ours and not phrase.sees(*_ALLEGIANCES):
                return negated(self._state(fleet), IS[verb])
        elif fleet is not None and phrase.take(*(_CARRIES if self._sees_load(is_star) else _CARRIES[:2])):
            more_than, denied = self._goodies()
            return negated(FleetCarries(fleet, more_than), denied)
        phrase.index = start
        return None

    def _sees_load(self, is_star: bool) -> bool:
        """`has` is said of a fleet only if GU follow, and no star has its name."""
        words = takewhile(lambda word: word not in ("come", "then", ";"), map(self._phrase.peek, range(1, 6)))
        return not is_star and any(word in ("gu", "gus", "goodie") for word in words)

    def _state(self, fleet: str) -> Condition:
        phrase = self._phrase
        if phrase.take("at") or phrase.sees("home"):
            return FleetAt(fleet, self._names.chart.place(phrase))
        if phrase.sees("here", "lost", "destroyed"):  # `it` is then the fleet last named, and not this one.
            fleet = fleet or phrase.last_fleet or ""
        if phrase.last_places and phrase.take("there"):
            return FleetAt(fleet, phrase.last_places[-1])
        if phrase.take("here", "there"):
            return FleetHere(fleet)
        if phrase.take(*_WHOLE):
            return Not(FleetIs(fleet, Plight.DAMAGED))
        if phrase.take("empty"):
            return Not(FleetCarries(fleet, 0))
        if plight := phrase.take(*_PLIGHTS):
            return FleetIs(fleet, _PLIGHTS[plight])
        raise phrase.wanted('"at", "damaged", "empty", "in battle" or "lost"', [*_STATES, *Allegiance])

    def _goodies(self) -> tuple[int, bool]:
        phrase = self._phrase
        found = comparison(
            phrase, lambda: phrase.number("the number of GU", 0), lambda: cargo_kind(phrase) is Cargo.GU
        )
        if found is None:
            raise phrase.error('Write it as in "Rana has more than 3 GU".')
        return found

    def _about_money(self) -> Condition | None:
        phrase = self._phrase
        length = next((ahead for ahead in range(1, 12) if phrase.peek(ahead) in _MONEY_SIGNS), 0)
        words = [phrase.peek(ahead) for ahead in range(length)]
        if not length or any(word in AFTER_NAME - {",", "has", "is", "or"} for word in words):
            return None
        if not phrase.sees(*_OWNER) and ("is" in words or "gu" in words):
            return None
        yard = None
        if "has" in words:
            yard = self._names.chart.yard(phrase)
            phrase.expect("has")
        phrase.take(*_OWNER)
        found = comparison(phrase, self._quarters, lambda: bool(phrase.take(*_MONEY_SIGNS)))
        if yard is None and not phrase.sees("at") and not phrase.sees("in"):
            yard = self._names.chart.home
            if yard and any(word.key == "at" for word in phrase.words):
                phrase.doubt(
                    f'This is the money at {yard.label}. For another yard, write "MT at" and its name.'
                )
        if found is None or (yard is None and not phrase.take("at")):
            raise phrase.wanted('money and its yard, as in "100 MT at Phrog"')
        phrase.last_places = (yard or self._names.chart.yard(phrase),)
        return negated(MoneyAt(found[0] + 1, phrase.last_places[0]), found[1])

    def _quarters(self) -> int:
        phrase = self._phrase
        amount: Fraction = phrase.measure("the number of MT", limits.MEGATONS)
        while phrase.sees(",") and len(phrase.peek(1).partition(".")[0]) == 3:
            phrase.index += 1
            amount = 1000 * amount + phrase.measure("the number of MT", 1000)
        if (amount * MT).denominator != 1 or amount > limits.MEGATONS:
            raise phrase.error(f"MT are counted in whole quarters, up to {limits.MEGATONS:,} (rule 1.3).")
        return int(amount * MT)

    def _about_star(self) -> Condition:
        phrase = self._phrase
        verb_at = phrase.length_to(_AFTER_FLEET)
        verb_at += phrase.peek(verb_at + 1) == "not"
        if phrase.peek(verb_at) != "has" and phrase.sees("at", *_STATES, ahead=verb_at + 1):
            raise self._names.roster.unknown_fleet(phrase)
        if phrase.last_places and phrase.take("it"):
            return self._said_of_star(phrase.last_places[-1])
        if phrase.peek() in AFTER_NAME:
            raise phrase.wanted('a condition such as "Rana is ours"')
        if not (
            self._names.chart.sees_place(phrase)
            or phrase.sees(*IS, "has", ahead=phrase.length_to(_AFTER_FLEET))
        ):
            words = phrase.typed(phrase.length_to(AFTER_NAME))[:60]
            raise phrase.error(
                f'"{words}" is not a condition that I know. Some are "Rana is ours", "Guard is damaged", '
                '"100 MT at home", "enemy seen" and "outnumbered". The handbook lists them all.',
                words,
                ["outnumbered", "damaged", "enemy seen"],
            )
        return self._said_of_star(self._names.chart.star(phrase))

    def _said_of_star(self, star: Place) -> Condition:
        phrase = self._phrase
        phrase.last_places = (star,)
        if phrase.take("has"):
            more_than, denied = self._goodies()
            return negated(StarHasMore(star, more_than), denied)
        if not phrase.sees(*IS):
            raise phrase.wanted('"is" or "has"', ["is", "has"])
        denied = phrase.choose(IS, '"is"')
        return negated(StarIs(star, phrase.choose(_ALLEGIANCES, '"ours", "enemy" or "unowned"')), denied)
