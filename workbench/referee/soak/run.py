"""Many campaigns, on every core."""

import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.ledger.ledger import refuse_to_overwrite
from workbench.referee.soak.trial import MILESTONES, Plan, Result, play
from workbench.rules.sides import PLAYERS


def plans(
    campaigns: int, weeks: int, first_seed: int = 1, packets: int = 2, baselines: int = 0
) -> list[Plan]:
    """The admiral against itself, and then against the baseline, who takes each side in turn."""
    own = [Plan(first_seed + n, weeks, whole_packets=n < packets) for n in range(campaigns)]
    short = min(weeks, MILESTONES[-1])
    return own + [Plan(first_seed + n, short, baseline=PLAYERS[n % 2]) for n in range(baselines)]


def soak(
    planned: Sequence[Plan],
    jobs: int | None = None,
    keep: Path | None = None,
    progress: Callable[[Result], None] = lambda _: None,
) -> list[Result]:
    """The results in the order planned. The campaigns' folders are thrown away, unless kept in `keep`."""
    if keep:
        for plan in planned:
            refuse_to_overwrite(keep / folder_name(plan))
    jobs = min(jobs or os.cpu_count() or 1, len(planned))
    if jobs <= 1:
        results = []
        for plan in planned:
            results.append(_play(plan, keep))
            progress(results[-1])
        return results
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        futures = [pool.submit(_play, plan, keep) for plan in planned]
        for future in as_completed(futures):
            progress(future.result())
    finally:
        pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


def folder_name(plan: Plan) -> str:
    return f"seed-{plan.seed}{'-baseline' if plan.baseline else ''}"


def _play(plan: Plan, keep: Path | None) -> Result:
    if keep:
        return play(plan, keep / folder_name(plan))
    with TemporaryDirectory(prefix="soak-") as scratch:
        return play(plan, Path(scratch))
