"""The clauses that only a plot can hold, and a plot's wording."""

from workbench.orders import limits
from workbench.orders.combat import Plot, Swing, Volley
from workbench.orders.terms.goods import goodie_units
from workbench.orders.terms.legs import bearings, direction, legs, legs_words, spot, spot_words
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase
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
PLOT_VERBS = tuple(words.split()[0] for words in PLOT_SPELLINGS)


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


def plot_words(plot: Plot, game: Game) -> str:
    moves = _either(plot.take_off, "take off", "stay landed")
    if plot.legs is not None:
        moves.append(f"plot {legs_words(plot.legs) or 'none'}")
    if plot.leave:
        moves.append(f"leave {plot.leave}")
    weapons = _weapons(plot, game)
    rest = _either(plot.capture, "capture", "destroy") + _either(plot.lay_offal, "lay offal", "lay no offal")
    if plot.tow is not None:
        rest.append(f"tow #{plot.tow}" if plot.tow else "cast off")
    if plot.land_gu is not None:
        rest.append(f"land {plot.land_gu} GU" if plot.land_gu else "land on the planet")
    guns = [] if plot.guns is None else [f"guns {plot.guns}"]
    return "; ".join([*(moves or ([] if weapons else ["plot auto"])), *guns, *weapons, *rest])


def _weapons(plot: Plot, game: Game) -> list[str]:
    clauses = []
    if plot.fire is not None:
        volleys = ", ".join(f"{volley.guns or 'all'} at contact {volley.contact}" for volley in plot.fire)
        clauses.append(f"fire {volleys}" if volleys else "hold fire")
    if plot.hold is not None:
        clauses.append("hold " + (", ".join(f"contact {number}" for number in plot.hold) or "none"))
    if plot.swings is not None:
        swings = ", ".join(
            f"contact {swing.contact} to {spot_words(swing.to, game)}" for swing in plot.swings
        )
        clauses.append(f"swing {swings or 'none'}")
    return clauses


def _either(choice: bool | None, yes: str, no: str) -> list[str]:
    return [] if choice is None else [yes if choice else no]
