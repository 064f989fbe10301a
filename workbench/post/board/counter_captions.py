"""Each ship's kind and damage, or its damage alone, wherever it covers nothing. The roster has the rest."""

from collections.abc import Iterator, Sequence

from workbench.intel.battles import Counter
from workbench.post.board.counters import damage_text, kind_of
from workbench.post.board.plane import Box
from workbench.post.drawing import fonts
from workbench.post.drawing.figure import Point

MOST_NAMED = 16
"""With more ships than this, a caption gives the damage alone."""
MOST_CAPTIONS = 120


def counter_captions(
    placed: Sequence[tuple[Counter, Point]], radius: float, size: float, page: Box | None = None
) -> Iterator[tuple[str, Box]]:
    """For counters of this radius and type of this size, all in the same measure."""
    taken = [Box.around([centre], radius) for _, centre in placed]
    for counter, centre in sorted(placed, key=lambda one: not damage_text(one[0]))[:MOST_CAPTIONS]:
        damage = damage_text(counter)
        texts = [f"{kind_of(counter)} {damage}".strip()] * (len(placed) <= MOST_NAMED) + [damage] * bool(
            damage
        )
        for text, box in (
            (t, box) for t in texts for box in _beside(centre, radius, counter.heading, t, size)
        ):
            inside = page is None or Box.around([*box.corners, *page.corners]) == page
            if inside and not any(map(box.overlaps, taken)):
                taken.append(box)
                yield text, box
                break


def _beside(centre: Point, radius: float, heading: int | None, text: str, size: float) -> list[Box]:
    """Places for a caption, those clear of the ship's prow and track first."""
    (x, y), gap = centre, radius * 1.55
    width, height = fonts.text_width(text, size), size * 1.1
    corners = [
        (x - width / 2, y - gap - height),
        (x - width / 2, y + gap),
        (x + gap, y - height / 2),
        (x - gap - width, y - height / 2),
    ]
    if heading is not None and heading % 180 not in range(45, 136):
        corners = corners[2:] + corners[:2]
    return [Box(left, bottom, left + width, bottom + height) for left, bottom in corners]
