import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from workbench.space.staircases import staircases


@given(st.integers(1, 6), st.integers(1, 20), st.randoms(use_true_random=False))
def test_a_cell_is_reached_if_it_is_open_and_one_before_it_is_reached(rows, columns, random):
    is_open = np.array([[random.random() < 0.85 for _ in range(columns)] for _ in range(rows)])
    expected = np.zeros_like(is_open)
    for x, y in np.ndindex(rows, columns):
        comes = (x, y) == (0, 0) or (x and expected[x - 1, y]) or (y and expected[x, y - 1])
        expected[x, y] = is_open[x, y] and comes
    assert staircases(is_open).tolist() == expected.tolist()
