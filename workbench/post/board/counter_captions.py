"""Each ship's kind and damage, or its damage alone, wherever it covers nothing. The roster has the rest."""

from collections.abc import Iterator, Sequence

from workbench.intel.battles import Counter
from workbench.post.board.counters import damage_text, kind_of
from workbench.post.drawing.figure import Box, Point
from workbench.post.drawing.labels import ACROSS, UP_AND_DOWN, Label, Lettering

MOST_NAMED = 16
"""With more ships than this, a caption gives the damage alone."""
MOST_CAPTIONS = 120


def counter_captions(
    placed: Sequence[tuple[Counter, Point]], radius: float, size: float, page: Box | None = None
) -> Iterator[tuple[str, Box]]:
    """For counters of this radius and type of this size, all in the same measure."""
    return ((text, box) for _, text, box in captions_by_counter(placed, radius, size, page))


def captions_by_counter(
    placed: Sequence[tuple[Counter, Point]], radius: float, size: float, page: Box | None
) -> Iterator[tuple[Counter, str, Box]]:
    lettering = Lettering(page)
    for _, centre in placed:
        lettering.keep_clear(Box.around([centre], radius))
    for counter, centre in sorted(placed, key=lambda one: not damage_text(one[0]))[:MOST_CAPTIONS]:
        damage, sides = damage_text(counter), _sides(counter.heading)
        named = f"{kind_of(counter)} {damage}".strip() if len(placed) <= MOST_NAMED else ""
        for text in filter(None, (named, damage)):
            if box := lettering.place(Label(centre, radius * 1.25, text, size, rings=0, sides=sides)):
                yield counter, text, box
                break


def _sides(heading: int | None) -> tuple[Point, ...]:
    """Those clear of the ship's prow and track come first."""
    northerly = heading is not None and heading % 180 not in range(45, 136)
    return (*ACROSS, *UP_AND_DOWN) if northerly else (*UP_AND_DOWN, *ACROSS)
