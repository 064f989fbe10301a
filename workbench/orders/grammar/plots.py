"""The clauses that only a plot can hold."""

from workbench.orders import limits
from workbench.orders.combat import Plot, Swing, Volley
from workbench.orders.grammar.legs import bearings, direction, legs, spot
from workbench.orders.grammar.names import Names
from workbench.orders.grammar.phrase import Phrase
from workbench.orders.grammar.standing import goodie_units
from workbench.space.layout import Game

_SET_PHRASES = {
    "plot none": Plot(legs=()),
    "plot auto": Plot(),
    "hold fire": Plot(fire=()),
    "fire none": Plot(fire=()),
    "hold none": Plot(hold=()),
    "release": Plot(hold=()),
    "swing none": Plot(swings=()),
    "take off": Plot(take_off=True),
    "stay landed": Plot(take_off=False),
    "cast off": Plot(tow=0),
    "land on the planet": Plot(land_gu=0),
    "land on planet": Plot(land_gu=0),
}
PLOT_SPELLINGS = (*_SET_PHRASES, "plot", "fire", "hold contact", "swing", "leave")


def plot_clause(phrase: Phrase, names: Names) -> Plot | None:
    if wording := phrase.take(*_SET_PHRASES):
        return _SET_PHRASES[wording]
    if phrase.take("plot"):
        return Plot(bearings(phrase) if names.game is Game.TABLE else legs(phrase, names.game, limits.COUNT))
    if phrase.take("fire"):
        return Plot(fire=phrase.listed(lambda: _volley(phrase, names), lambda: _sees_volley(phrase)))
    if phrase.sees("hold contact", "hold contacts"):
        phrase.index += 1
        return Plot(hold=_held(phrase, names))
    if phrase.take("swing"):
        return Plot(swings=phrase.listed(lambda: _swing(phrase, names), lambda: phrase.peek() == "contact"))
    if phrase.take("leave"):
        phrase.take("to the", "to", "by")
        return Plot(leave=direction(phrase))
    if phrase.peek() == "land" and phrase.sees("on the planet", "on planet", ahead=3):
        phrase.index += 1
        plot = Plot(land_gu=goodie_units(phrase))
        phrase.expect("on the planet", "on planet")
        return plot
    return None


def _sees_volley(phrase: Phrase) -> bool:
    return phrase.sees_number() or phrase.sees("at", "all", "rest", "the rest") is not None


def _volley(phrase: Phrase, names: Names) -> Volley:
    rest = phrase.take("all", "the rest", "rest") or phrase.sees("at", "on", "contact")
    guns = None if rest else phrase.number("the number of guns")
    phrase.take("guns", "gun")
    phrase.take("at", "on")
    return Volley(names.roster.contact(phrase), guns)


def _held(phrase: Phrase, names: Names) -> tuple[int, ...]:
    def one() -> int:
        return names.roster.contact_number(phrase) if phrase.sees_number() else names.roster.contact(phrase)

    return tuple(
        dict.fromkeys(phrase.listed(one, lambda: phrase.sees_number() or phrase.peek() == "contact"))
    )


def _swing(phrase: Phrase, names: Names) -> Swing:
    contact = names.roster.contact(phrase)
    phrase.expect("to", "into", "onto")
    return Swing(contact, spot(phrase, names.game))
