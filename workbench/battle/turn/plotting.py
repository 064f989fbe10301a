"""Each side plots in secret, from its own view alone (rules 9.1, 9.7)."""

from collections.abc import Callable, Mapping

from msgspec import structs

from workbench.battle.sight import view
from workbench.battle.state import Battle
from workbench.battle.turn.field import Field, Piece
from workbench.battle.turn.towing import cast_off
from workbench.intel.battles import BattleView, Intent
from workbench.orders.combat import Plot
from workbench.rules.counting import counted
from workbench.rules.house import HouseRules
from workbench.tactics.conditions import guidelines_now
from workbench.tactics.intents import Intents
from workbench.tactics.plan import aim, plan
from workbench.tactics.situation import Situation

Tactics = Callable[[BattleView, Mapping[int, Plot], HouseRules], dict[int, Plot]]


def form_intents(field: Field) -> None:
    """Reads the guidelines' conditions and settles what each ship means to do."""
    battle = field.snapshot()
    for side in field.sides:
        if any(piece.guidelines.cases for piece in field.pieces.values() if piece.ship.side is side):
            seen = view(battle, side)
            for counter in (counter for counter in seen.counters if counter.ship):
                field.pieces[side, counter.number].guidelines = guidelines_now(counter, seen, field.house)
    battle = _as_briefed(field)
    for side in field.sides:
        field.intents[side] = intents = Intents(Situation(view(battle, side), field.house))
        for friend in intents.situation.friends:
            piece, decision = field.pieces[side, friend.ship.number], intents.decisions[friend.row]
            intent, reason = decision.intent, decision.reason
            if decision.casts_off and piece.given.tow is None and piece.given.legs is None:
                cast_off(field, piece)
            if piece.given.legs is not None or piece.given.leave:
                intent, reason = Intent.FIGHT, ""
            if intent is not piece.now.intent:
                piece.change(intent=intent)
                if reason:
                    field.log.confide("9.7", f"{{}} {reason}.", piece.now)


def plot_moves(field: Field) -> None:
    """Before the move: each ship's split and legs."""
    for piece in field:
        _limit_guns(field, piece)
    _consult(field, lambda seen, given, house: plan(seen, given, house, field.intents.get(seen.viewer)))


def choose_targets(field: Field) -> None:
    """After the move: each ship's volleys and beams (rule 10.2)."""
    _consult(field, aim)


def split_factors(field: Field) -> None:
    for piece in field:
        piece.replot(guns=min(piece.plot.guns or 0, piece.ship.guns))
        if piece.ship.guns and not piece.now.landed:
            split = f"{counted(piece.plot.guns or 0, 'gun')} and {piece.defence} defence"
            field.log.confide("9.1", f"{{}} splits its factor into {split}.", piece.now)


def _as_briefed(field: Field) -> Battle:
    """The battle with each ship's guidelines as they hold in this turn."""
    ships = (
        structs.replace(p.now, guidelines=p.guidelines) if p.now.guidelines.cases else p.now for p in field
    )
    return structs.replace(field.battle, combatants=tuple(ships))


def _consult(field: Field, tactics: Tactics) -> None:
    battle = _as_briefed(field)
    for side in field.sides:
        own = {piece.ship.number: piece for piece in field if piece.ship.side is side}
        if own:
            plots = {number: piece.plot for number, piece in own.items() if piece.plot != Plot()}
            for number, plot in tactics(view(battle, side), plots, field.house).items():
                own[number].plot = plot


def _limit_guns(field: Field, piece: Piece) -> None:
    wanted, most = piece.plot.guns, piece.ship.guns
    if wanted is not None and not 0 <= wanted <= most:
        field.forbid(piece, "4.1", f"{{}} cannot man {counted(wanted, 'gun')}: it has {most or 'none'}.")
        piece.replot(guns=max(0, min(wanted, most)))
