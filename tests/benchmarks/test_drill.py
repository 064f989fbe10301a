"""Whether fleets fight as their players meant. The tactics were tuned on seeds below 1,000."""

import pytest

from tests.tactics.drill import ROWS

SEEDS = range(10_000, 10_200)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.play.__name__)
def test_the_drill(row, figure):
    failed = [seed for seed in SEEDS if not row.play(seed).passed]
    detail = f"{len(SEEDS) - len(failed)} of {len(SEEDS)}; failed seeds: {failed or 'none'}"
    figure(row.name, 1 - len(failed) / len(SEEDS), at_least=row.target, detail=detail)
