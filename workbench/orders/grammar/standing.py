"""What a fleet does on meeting (rule 8.3), and its guidelines for battle (rule 9.7)."""

from typing import TypeVar

from msgspec import structs

from workbench.orders import limits
from workbench.orders.combat import BeamUse, Guidelines, GunShare, Manoeuvre, Plot, Priority, Stance
from workbench.orders.grammar import goods
from workbench.orders.grammar.conditions import ConditionReader
from workbench.orders.grammar.legs import inch_mark
from workbench.orders.grammar.names import Names
from workbench.orders.grammar.phrase import Phrase
from workbench.orders.grammar.vocabulary import CLAUSE_VERBS, GUIDELINE_VERBS
from workbench.orders.standing import OnMeeting, Option
from workbench.rules.ships import Cargo
from workbench.space.layout import Game

Record = TypeVar("Record", Guidelines, Plot)

OPTIONS = {option.value: option for option in sorted(Option, key=len, reverse=True)}
_PER_CENT = ("%", "per cent", "percent")
_SET_PHRASES = {
    "close": Guidelines(Manoeuvre(Stance.CLOSE)),
    "flee": Guidelines(Manoeuvre(Stance.FLEE)),
    "hold position": Guidelines(Manoeuvre(Stance.HOLD_POSITION)),
    "guard the planet": Guidelines(Manoeuvre(Stance.GUARD_PLANET)),
    "guard planet": Guidelines(Manoeuvre(Stance.GUARD_PLANET)),
    "capture": Guidelines(capture=True),
    "destroy": Guidelines(capture=False),
    "never withdraw": Guidelines(withdraw_at=0),
    "withdraw never": Guidelines(withdraw_at=0),
    "lay offal": Guidelines(lay_offal=True),
    "lay no offal": Guidelines(lay_offal=False),
    "clear offal": Guidelines(clear_offal=True),
    "clear no offal": Guidelines(clear_offal=False),
    "land no gu": Guidelines(land_gu=0),
}
_PRIORITIES = {priority.value: priority for priority in Priority} | {"merchant": Priority.MERCHANTS}
_BEAMS = {use.value: use for use in BeamUse}
_SPELLINGS = (*_SET_PHRASES, "keep range", "escort", "guns", "target", "beams", "withdraw at", "defaults")


def combined(phrase: Phrase, earlier: Record, later: Record) -> Record:
    """Both at once. A line may not settle one matter in two ways."""
    given = {name: value for name, value in structs.asdict(later).items() if value is not None}
    for name, value in given.items():
        if getattr(earlier, name) not in (None, value):
            matter = {"legs": "the move", "manoeuvre": "how to move", "capture": "capture or destroy"}
            subject = matter.get(name, f'"{name.replace("_", " ")}"')
            raise phrase.error(f"This line gives two different orders about {subject}. Keep one.")
    return structs.replace(earlier, **given)


def on_meeting(phrase: Phrase, names: Names) -> OnMeeting:
    phrase.take(",", ":")
    option = _option(phrase)
    if not phrase.take("if", ", if"):
        return OnMeeting(option)
    condition = ConditionReader(phrase, names, on_meeting=True).read()
    has_else = phrase.take("else", "otherwise", ", else", ", otherwise", "; else", "; otherwise")
    return OnMeeting(option, condition, _option(phrase) if has_else else None)


def _option(phrase: Phrase) -> Option:
    option = phrase.choose(OPTIONS, "retreat, stand, attack, shadow, pursue or intercept")
    if option is Option.ATTACK and phrase.sees("and") and phrase.peek(1) not in CLAUSE_VERBS:
        phrase.index += 1
        raise phrase.wanted('"shadow" or "pursue"', ["shadow", "pursue"])
    return option


def sees_guideline(phrase: Phrase) -> bool:
    return phrase.sees(*GUIDELINE_VERBS, "never withdraw") is not None


def guidelines(phrase: Phrase, names: Names) -> Guidelines:
    def goes_on() -> bool:
        other_clause = phrase.peek() in CLAUSE_VERBS or phrase.sees("then")
        return sees_guideline(phrase) or phrase.peek() == "land" or not other_clause

    found = Guidelines()
    for one in phrase.listed(lambda: guideline(phrase, names), goes_on):
        found = combined(phrase, found, one)
    return found


def guideline(phrase: Phrase, names: Names) -> Guidelines:
    if wording := phrase.take(*_SET_PHRASES):
        return _SET_PHRASES[wording]
    match phrase.take("keep", "escort", "guns", "target", "beams", "withdraw", "land"):
        case "keep":
            return Guidelines(_keep_range(phrase, names.game))
        case "escort":
            return Guidelines(Manoeuvre(Stance.ESCORT, fleet=names.roster.fleet(phrase)))
        case "guns":
            return Guidelines(guns=_gun_share(phrase))
        case "target":
            return Guidelines(target=_target(phrase, names))
        case "beams":
            return Guidelines(beams=phrase.choose(_BEAMS, '"hold", "swing" or "off"'))
        case "withdraw":
            phrase.take("at")
            share = phrase.number("the per cent of factor left", 0, 100)
            phrase.expect(*_PER_CENT)
            return Guidelines(withdraw_at=share)
        case "land":
            return Guidelines(land_gu=goodie_units(phrase))
    raise phrase.wanted('a guideline such as "keep range 40" or "flee"', _SPELLINGS)


def goodie_units(phrase: Phrase) -> int:
    cargo, count = goods.cargo(phrase, least=0)
    if cargo is not Cargo.GU:
        raise phrase.error('In battle, write what to land in GU, as in "land 4 GU". An SGU counts as 4.')
    return count


def _keep_range(phrase: Phrase, game: Game) -> Manoeuvre:
    phrase.take("at")
    phrase.expect("range")
    if game is not Game.TABLE:
        return Manoeuvre(Stance.KEEP_RANGE, phrase.number("the range", 0, limits.STEPS))
    inches = phrase.measure("the range in inches", limits.STEPS)
    inch_mark(phrase)
    return Manoeuvre(Stance.KEEP_RANGE, round(float(inches), 2))


def _gun_share(phrase: Phrase) -> GunShare:
    percent = phrase.sees(*_PER_CENT, ahead=1) is not None
    amount = (
        phrase.number("the per cent of guns", 0, 100) if percent else phrase.number("the number of guns", 0)
    )
    phrase.take(*_PER_CENT)
    return GunShare(amount, percent)


def _target(phrase: Phrase, names: Names) -> Priority | int:
    if phrase.sees("contact"):
        return names.roster.contact(phrase)
    phrase.take("the")
    return phrase.choose(_PRIORITIES, '"nearest", "weakest", "largest", "merchants" or a contact')
