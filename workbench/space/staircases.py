"""The ways round an obstacle that never turn back, and so cost no more than the straight line."""

import numpy as np
from numpy.typing import NDArray


def staircases(is_open: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which cells can be reached from `[0, 0]` through open ones, by steps that only raise an index."""
    rows = np.packbits(is_open, axis=1, bitorder="little")
    reached, found = 1, bytearray()
    for row in rows:
        clear = int.from_bytes(row.tobytes(), "little")
        entered = reached & clear
        # Adding a bit to a run of ones carries to the run's end, and so marks all of it from that bit on.
        reached = (((clear + entered) ^ clear) | entered) & clear
        found += reached.to_bytes(row.size, "little")
    packed = np.frombuffer(found, dtype=np.uint8).reshape(rows.shape)
    return np.unpackbits(packed, axis=1, count=is_open.shape[1], bitorder="little").view(np.bool_)
