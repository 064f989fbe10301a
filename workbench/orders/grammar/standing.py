"""The standing orders: on meeting (rule 8.3), what to avoid (7.2), ransoms (7.4) and guidelines (9.7)."""

from collections.abc import Iterator

from msgspec import structs

from workbench.orders import limits
from workbench.orders.areas import Area, Within, areas_words, listed_areas
from workbench.orders.combat import Guidelines
from workbench.orders.conditions import Condition, EnemyIs, EnemyLooks, EnemySeen, Look, Not
from workbench.orders.conditions.reader import read_condition
from workbench.orders.grammar.guidelines import battle_clauses
from workbench.orders.standing import OnMeeting, Option, Standing
from workbench.orders.tasks.travel import destination
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase
from workbench.rules.sides import Side

OPTIONS = {option.value: option for option in sorted(Option, key=len, reverse=True)}
_SPELLINGS = {"stand still": Option.STAND, "stand ground": Option.STAND, "stand fast": Option.STAND} | OPTIONS
_SPELLINGS |= dict.fromkeys(("run away", "run", "flee", "withdraw"), Option.RETREAT)
_SPELLINGS |= dict.fromkeys(("stay put", "stay", "hold position"), Option.STAND) | {"fight": Option.ATTACK}
ON_MEETING = ("on meeting", "upon meeting", "when meeting", "on contact")
IN_BATTLE = ("in battle", "in combat")
_AVOID = (
    "avoid",
    *(f"{verb} {how}" for verb in ("keep", "stay") for how in ("out of", "away from", "clear of")),
)
_MET = (
    "attacked", "it is attacked", "you are attacked", "met", "enemy met",
    *(
        f"{who} {whom}"
        for who in ("you meet", "we meet", "they meet", "it meets")
        for whom in ("anyone", "anybody", "anything", "an enemy", "the enemy", "enemies", "any enemy")
    ),
)  # fmt: skip
"""After `if`, these say no more than `on meeting` does."""
_ANYTHING = {
    f"{lead}{what} {look}": look for lead in ("", "from ") for what in ("anything", "anyone") for look in Look
}
_WITH_SIDE = {
    f"{lead}{side.casefold()}{plural}": side
    for lead in ("", "with ", "the ")
    for side in Side
    for plural in ("", "s")
}
_IF_MET = (*(f"{word} {met}" for word in ("if", "when") for met in _MET), *ON_MEETING)
RANSOMS = {
    f"{words} ransom{plural}": words == "pay"
    for words in ("never pay", "pay no", "don ' t pay", "do not pay", "pay")
    for plural in ("s", "")
}
STANDING_SPELLINGS = ("on meeting", "in battle", "pay ransoms", "never pay ransoms", "avoid")
STANDING_VERBS = tuple(words.split()[0] for words in STANDING_SPELLINGS)


def sees_meeting_order(phrase: Phrase) -> bool:
    """One that leaves out `on meeting`: `if attacked, flee`, `retreat if outnumbered`."""
    if phrase.sees(*_IF_MET):
        return True
    if option := phrase.sees(*_SPELLINGS):
        ahead = option.count(" ") + 1
        only_on_meeting = option in OPTIONS and option != Option.INTERCEPT
        return bool(
            phrase.sees(*_IF_MET, *_ANYTHING, ahead=ahead)
            or (only_on_meeting and phrase.sees("if", "unless", "only if", ahead=ahead))
        )
    ahead = phrase.length_to(("then", ",")) + 1
    option = (
        phrase.sees(*OPTIONS, "run away", ahead=ahead + (phrase.peek(ahead) == "then"))
        if phrase.sees("if")
        else None
    )
    return option not in (None, Option.INTERCEPT)


def on_meeting(phrase: Phrase, names: Names, depth: int = 0) -> OnMeeting:
    """`OPTION if CONDITION, else …`, or `if CONDITION then OPTION, else …`."""
    if depth > limits.DEPTH:
        raise phrase.error(f"Conditions may be at most {limits.DEPTH} deep.")
    phrase.take(*_IF_MET)
    phrase.take(", then", "then", ",", ":")
    condition = _condition(phrase, names)
    if condition:
        phrase.take(", then", "then", ",")
    chosen = _option(phrase, names)
    phrase.take(*_IF_MET)
    is_only = None if condition else phrase.sees("only if", "unless", ", unless", *_ANYTHING)
    condition = condition or _condition(phrase, names)
    if condition is None:
        return _exception(phrase, names, chosen) if phrase.take("but", ", but") else chosen
    more = phrase.peek() == "," and phrase.sees(*OPTIONS, ahead=1) and phrase.peek(1) != "intercept"
    if not (names.take_else(phrase, of_clause=True) or (more and phrase.take(","))):
        fights = chosen.option.startswith(Option.ATTACK) or chosen.option is Option.PURSUE
        if fights and is_only and is_only.split()[-1] in tuple(Look):
            phrase.doubt('It retreats from any other enemy. For something else, add ", else" and an option.')
        if fights and not is_only and condition != EnemySeen():
            phrase.doubt(
                'With no "else", an armed fleet attacks in any case (rule 8.3). Add ", else retreat".'
            )
        return structs.replace(
            chosen, condition=condition, otherwise=Option.RETREAT if fights and is_only else None
        )
    return _either(chosen, condition, on_meeting(phrase, names, depth + 1))


def _exception(phrase: Phrase, names: Names, usual: OnMeeting) -> OnMeeting:
    """`attack, but retreat if outnumbered`."""
    chosen, condition = _option(phrase, names), _condition(phrase, names)
    if condition is None:
        raise phrase.wanted('"if" and a condition')
    return _either(chosen, condition, usual)


def _either(chosen: OnMeeting, condition: Condition, other: OnMeeting) -> OnMeeting:
    if other == OnMeeting(other.option):
        return structs.replace(chosen, condition=condition, otherwise=other.option)
    return structs.replace(chosen, condition=condition, or_else=other)


def _condition(phrase: Phrase, names: Names) -> Condition | None:
    if side := phrase.take(*_WITH_SIDE):
        return EnemyIs(_WITH_SIDE[side])
    if look := phrase.take(*_ANYTHING):
        return EnemyLooks(_ANYTHING[look])
    word = phrase.take("if", ", if", "only if", "when", "unless", ", unless")
    if word is None:
        return None
    condition = read_condition(phrase, names)
    return Not(condition) if word.endswith("unless") else condition


def _option(phrase: Phrase, names: Names) -> OnMeeting:
    phrase.take("always")
    option = phrase.choose(_SPELLINGS, "retreat, stand, attack, shadow, pursue or intercept")
    if option is Option.ATTACK and phrase.sees("and") and phrase.peek(1) not in names.clause_verbs:
        phrase.index += 1
        raise phrase.wanted('"shadow" or "pursue"', ["shadow", "pursue"])
    if option is Option.RETREAT and (phrase.take("to", "towards") or phrase.sees("home")):
        return OnMeeting(option, refuge=destination(phrase, names))
    return OnMeeting(option)


def avoid(phrase: Phrase, names: Names) -> tuple[Area, ...] | None:
    """Empty for `avoid nothing`, and None if this is no such order."""
    if phrase.take("avoiding"):
        phrase.doubt('This is read as "avoid", which holds for its later routes too, until "avoid nothing".')
    elif not phrase.take(*_AVOID):
        return phrase.first_of([lambda: _distance_kept(phrase, names)])

    return () if phrase.take("nothing", "none") else listed_areas(phrase, names)


def _distance_kept(phrase: Phrase, names: Names) -> tuple[Area, ...] | None:
    """`stay at least 10 squares away from Android`."""
    verb, lead = phrase.take("stay", "keep"), phrase.take("at least", "more than")
    if not (verb and phrase.sees_number() and phrase.sees("squares", "away", "from", "clear", ahead=1)):
        return None
    reach = phrase.number("the distance", 1, limits.STEPS)
    phrase.take("squares")
    phrase.expect("away from", "from", "clear of")
    places = names.chart.stops(phrase)
    return tuple(Within(reach - (lead != "more than"), place) for place in places)


def standing_words(standing: Standing, avoid_until: int | None = None) -> str:
    return "; ".join(_clauses(standing, avoid_until))


def _clauses(standing: Standing, until: int | None) -> Iterator[str]:
    if standing.on_meeting:
        yield f"on meeting {_meeting_words(standing.on_meeting)}"
    if standing.pay_ransoms is not None:
        yield "pay ransoms" if standing.pay_ransoms else "never pay ransoms"
    if standing.avoid_afresh:
        yield "avoid nothing"
    if standing.avoid_no_more:
        yield f"stop avoiding {areas_words(standing.avoid_no_more)}"
    if standing.avoid:
        yield f"avoid {areas_words(standing.avoid)}" + (f" until week {until}" if until else "")
    if standing.fresh_move:
        yield "in battle usual move"
    yield from battle_clauses(standing.guidelines or Guidelines(), standing.fresh_guidelines)


def _meeting_words(meeting: OnMeeting) -> str:
    words = meeting.option + (meeting.refuge.words().removeprefix("go") if meeting.refuge else "")
    if meeting.condition:
        words += f" if {meeting.condition.words()}"
        words += f", else {_meeting_words(meeting.alternative)}" if meeting.alternative else ""
    return words
