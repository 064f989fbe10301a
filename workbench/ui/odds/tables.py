"""Exact odds as tables to read."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from markupsafe import Markup

from workbench.rules.counting import counted
from workbench.rules.odds import ZeroDefence
from workbench.rules.ships import Ship
from workbench.tactics.chances import Chances, best_splits, splits
from workbench.ui.framework import look

T = TypeVar("T")

_BAR = Markup('<div style="background:var(--sc-accent);height:9px;margin-top:4px;width:{:.0f}px"></div>')
_EXACT = Markup('<span title="Exactly {}">{}</span>')
LONGEST_DENOMINATOR = 9999


def percent(chance: Fraction) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    text = f"{float(chance):.1%}"
    if 0 < chance < 1 and text in ("0.0%", "100.0%"):
        return "<0.1%" if text == "0.0%" else ">99.9%"
    return text


def fraction(chance: Fraction) -> str:
    """Exact while it is short enough to mean something to a reader."""
    if chance.denominator <= LONGEST_DENOMINATOR:
        return str(chance)
    if chance < Fraction(1, 1_000_000):
        return "under 1 in a million"
    if chance < Fraction(1, 10):
        return f"about 1 in {round(1 / chance):,}"
    return f"about {round(chance * 100)} in 100"


def attack_summary(guns: int, defence: int, target: Ship, result: Chances) -> str:
    if target.design.fragile:
        fate = "destroyed" if result.destroyed else "stopped dead" if guns else "unharmed"
        return f"There is no roll against a Spy or merchant: it is {fate} (rule 10.4)."
    if result.odds is None:
        return f"{counted(guns, 'gun')} to {defence} defence is below 1:5, and has no effect (rule 10.2)."
    exactly = f" ({fraction(result.destroyed)})" * (0 < result.destroyed < 1)
    return (
        f"{counted(guns, 'gun')} to {defence} defence is row {result.odds.name} (rule 10.2). "
        f"Destroyed: {percent(result.destroyed)}{exactly}. "
        f"Left a hulk: {percent(result.hulk)}. "
        f"On average it loses {float(result.mean_factor_lost):.2f} factor "
        f"and {float(result.mean_speed_lost):.2f} speed."
    )


def distribution(heading: str, chances: Mapping[T, Fraction]) -> Markup:
    rows = (
        (outcome, percent(chance), _BAR.format(float(chance) * 100), _EXACT.format(chance, fraction(chance)))
        for outcome, chance in chances.items()
    )
    return look.table((heading, "Chance", "", "As a fraction"), rows)


def best_split_table(ship: Ship, enemy: Ship, zero_defence: ZeroDefence) -> Markup:
    rows = (
        (
            f"{best.enemy_guns} / {enemy.factor - best.enemy_guns}",
            Markup("<b>{} / {}</b>").format(best.guns, ship.factor - best.guns),
            f"{float(best.dealt.mean_factor_lost):.2f}",
            f"{float(best.taken.mean_factor_lost):.2f}",
            percent(best.dealt.destroyed),
            percent(best.taken.destroyed),
        )
        for best in best_splits(ship, enemy, zero_defence)
    )
    head = ("His guns / defence", "Your best", "He loses", "You lose", "He is destroyed", "You are")
    return look.table(head, rows)


def advantage_table(ship: Ship, enemy: Ship, zero_defence: ZeroDefence) -> Markup:
    """Every split against every guess, shaded blue where it gains and orange where it loses."""
    rows = []
    for guess in range(enemy.guns + 1):
        gains = [float(split.advantage) for split in splits(ship, enemy, guess, zero_defence)]
        rows.append([guess, *(_shaded(gain, gain == max(gains)) for gain in gains)])
    return look.table(("His guns ╲ yours", *range(ship.guns + 1)), rows)


def _shaded(gain: float, best: bool) -> Markup:
    colour = f"rgb({'86 180 233' if gain > 0 else '230 159 0'} / {min(abs(gain) / 10, 0.5):.2f})"
    cell = Markup('<div style="background:{};font-weight:{};text-align:right">{:+.1f}</div>')
    return cell.format(colour, 700 if best else 400, gain)
