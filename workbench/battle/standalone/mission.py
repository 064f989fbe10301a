"""The way to win that a battle file sets (rule 14)."""

from collections import Counter

from workbench.battle.standalone.fleets import Listed
from workbench.battle.standalone.schema import BattleKeys
from workbench.errors import Illegal, Unreadable, did_you_mean
from workbench.intel.battles import Goal, Mission
from workbench.rules.ships import Kind
from workbench.rules.sides import Side, side_named
from workbench.space.layout import Game, Layout
from workbench.space.squares import Direction
from workbench.tomlfile import TomlFile

MERCHANTS_TO_RUN = 3
TURNS_TO_LAND = 20


def read_mission(
    file: TomlFile[BattleKeys], layout: Layout, listed: list[Listed], ends: dict[Side, Direction]
) -> Mission:
    keys = file.content.victory
    with file.blaming("victory", None, "goal"):
        goal = _goal(keys.goal, layout)
        if goal is Goal.DESTROY and (keys.side or keys.merchants):
            raise Illegal('"side" and "merchants" need a goal: "merchants", "convoy" or "star".')
    if goal is Goal.DESTROY:
        return Mission(turns=keys.turns, ends=ends)
    merchants = Counter(one.ship.side for one in listed if one.ship.design.kind is Kind.MERCHANT)
    with file.blaming("victory", None, "side"):
        runners = _runners(keys.side, goal, tuple(ends), merchants)
    usual = {Goal.MERCHANTS: MERCHANTS_TO_RUN, Goal.CONVOY: merchants[runners[0]] // 2 + 1, Goal.STAR: 1}
    needed = keys.merchants or usual[goal]
    with file.blaming("victory", None, "merchants"):
        if goal is Goal.STAR and needed != 1:
            raise Illegal("One merchant that lands wins an attack on a star (rule 14).")
        for side in runners:
            if merchants[side] < needed:
                raise Illegal(
                    f"{side} has {merchants[side]} of the {needed} merchants needed to win (rule 14)."
                )
    return Mission(goal, runners, needed, keys.turns or (TURNS_TO_LAND if goal is Goal.STAR else None), ends)


def _goal(written: str, layout: Layout) -> Goal:
    name = written.strip().casefold()
    if name not in list(Goal):
        hint = did_you_mean(name, Goal) or f" Choose from {', '.join(Goal)}."
        raise Unreadable(f'There is no goal "{written}".{hint}')
    goal = Goal(name)
    if goal is Goal.STAR and not layout.stars:
        raise Illegal("An attack on a star needs a star (rule 14).")
    if goal in (Goal.MERCHANTS, Goal.CONVOY) and layout.game is Game.SQUARES:
        raise Illegal("Merchants run off the far end only in Games II, III and IV (rule 14).")
    return goal


def _runners(
    named: str | None, goal: Goal, sides: tuple[Side, ...], merchants: Counter[Side]
) -> tuple[Side, ...]:
    if named is None:
        runners = tuple(side for side in sides if merchants[side])
    else:
        runners = sides if named.strip().casefold() == "both" else (side_named(named, sides),)
    if not runners:
        raise Illegal("This goal needs merchants, and no side has any (rule 14).")
    if len(runners) > 1 and goal is not Goal.MERCHANTS:
        raise Illegal(f'Only one side can play for "{goal}". Name it, as in: side = "{runners[0]}".')
    return runners
