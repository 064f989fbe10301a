"""What a soak found, in words and figures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb
from statistics import median
from textwrap import fill

from workbench.referee.soak.lulls import DULL_AFTER
from workbench.referee.soak.paragraphs import NOT_COUNTED, PARAGRAPHS
from workbench.referee.soak.trial import MILESTONES, Result
from workbench.rules.money import mt_text
from workbench.rules.sides import PLAYERS, opponent

_EARLY, _LATE = MILESTONES
_STARS_WANTED = 70
_MOST_QUOTED = 5


def headline(result: Result) -> str:
    plan, outcome = result.plan, result.outcome
    who = f"against the baseline as {plan.baseline}" if plan.baseline else "against itself"
    end = f"{outcome.winner or 'nobody'} wins in week {outcome.week}" if outcome else f"{result.weeks} weeks"
    return f"Seed {plan.seed}, {plan.temperament}, {who}: {end}; faults: {len(result.faults)}."


def summary(results: Sequence[Result]) -> str:
    own = [result for result in results if not result.plan.baseline]
    others = [result for result in results if result.plan.baseline]
    faults = [f"Seed {result.plan.seed}, {fault}" for result in results for fault in result.faults]
    lines = [
        f"Campaigns: {len(results)}, of which {sum(bool(r.outcome) for r in results)} reached their end "
        f"and {sum(r.plan.whole_packets for r in results)} with whole packets.",
        f"Weeks: {sum(r.weeks for r in results):,}, in {sum(r.seconds for r in results):,.0f} s of CPU time.",
        *_orders(results),
        *_against_itself(own),
        *_against_the_baseline(others),
        *_battles(results),
        *_rules(results),
        f"Faults: {len(faults)}.",
    ]
    return "\n".join([*(fill(line, 100, subsequent_indent="  ") for line in lines), *faults])


def chance_of_split(wins: int, games: int) -> float:
    """The two-sided binomial test: how often fair sides would split their wins at least as unevenly."""
    uneven = (n for n in range(games + 1) if abs(2 * n - games) >= abs(2 * wins - games))
    return sum(comb(games, n) for n in uneven) / (1 << games)


def _orders(results: Sequence[Result]) -> Iterator[str]:
    tasks, skipped = sum(r.tasks for r in results), sum(r.skipped for r in results)
    foreseeable = [f"Seed {result.plan.seed}, {skip}" for result in results for skip in result.foreseeable]
    if tasks:
        yield (
            f"The admiral's tasks and orders: {tasks:,}. Skipped: {skipped:,} ({skipped / tasks:.2%}); "
            f"for a cause in its own view: {len(foreseeable):,} ({len(foreseeable) / tasks:.2%})."
        )
    yield from (f"  {skip}" for skip in foreseeable[:_MOST_QUOTED])


def _against_itself(results: Sequence[Result]) -> Iterator[str]:
    stars = [totals.stars for r in results for totals in r.standings.get(_EARLY, {}).values()]
    if stars:
        yield (
            f"Stars at week {_EARLY}: {sum(n >= _STARS_WANTED for n in stars)} of {len(stars)} sides have "
            f"{_STARS_WANTED} or more (least {min(stars)}, median {median(stars):g}, most {max(stars)})."
        )
    if late := [result for result in results if _LATE in result.standings]:
        fought = [r.first_battle for r in late if r.first_battle and r.first_battle <= _LATE]
        first = f" (median first shot: week {median(fought):g})" if fought else ""
        yield f"The players have fought by week {_LATE} in {len(fought)} of {len(late)} campaigns{first}."
    if results:
        yield f"The longest that a ship was in battle: {max(r.longest_battle for r in results)} weeks."
    if wins := Counter(result.outcome.winner for result in results if result.outcome):
        phrog, tode = (wins[side] for side in PLAYERS)
        yield (
            f"Phrog wins {phrog}, Tode {tode}, and {wins[None]} are drawn. "
            f"Fair sides split as unevenly with p = {chance_of_split(phrog, phrog + tode):.2f}."
        )


def _against_the_baseline(results: Sequence[Result]) -> Iterator[str]:
    pairs = [
        (late[opponent(side)].production, late[side].production)
        for result in results
        if (side := result.plan.baseline) and (late := result.standings.get(_LATE))
    ]
    if pairs:
        own, theirs = (mt_text(round(median(column))) for column in zip(*pairs, strict=True))
        yield (
            f"At week {_LATE} the admiral out-produces the baseline in {sum(a > b for a, b in pairs)} of "
            f"{len(pairs)} campaigns (medians: {own} to {theirs})."
        )


def _battles(results: Sequence[Result]) -> Iterator[str]:
    battles = [(result.plan.seed, battle) for result in results for battle in result.battles]
    if not battles:
        return
    lengths, idle = [battle.turns for _, battle in battles], sum(battle.idle for _, battle in battles)
    dull = [(seed, battle) for seed, battle in battles if battle.is_dull]
    yield (
        f"Battles: {len(battles):,}, of {sum(lengths):,} turns (median {median(lengths):g}, longest "
        f"{max(lengths)}). Turns with no shot or beam: {idle:,} ({idle / sum(lengths):.1%})."
    )
    yield (
        f"Battles with more than {DULL_AFTER} such turns running in which the range did not fall either: "
        f"{len(dull):,} ({len(dull) / len(battles):.2%})."
    )
    for seed, battle in dull[:_MOST_QUOTED]:
        yield f"  Seed {seed}, from week {battle.began} at {battle.square}: {battle.longest_lull} turns"


def _rules(results: Sequence[Result]) -> Iterator[str]:
    counts = sum((result.rules for result in results), Counter[str]())
    yield "Rules fired: " + "; ".join(f"{rule}\N{NBSP}×\N{NBSP}{counts[rule]:,}" for rule in PARAGRAPHS) + "."
    yield f"Never fired: {', '.join(rule for rule in PARAGRAPHS if not counts[rule]) or 'none'}."
    yield "Not counted: " + "; ".join(f"{rules} {why}" for rules, why in NOT_COUNTED.items()) + "."
