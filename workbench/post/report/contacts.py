"""The boards on which ships still face each other, and the ships that have been seen."""

from collections.abc import Iterator, Sequence

from workbench.intel.battles import Counter
from workbench.intel.view import Contact, PlayerView, Sighting
from workbench.post.board.counters import states
from workbench.post.captions import Atlas, ships_text
from workbench.post.report.battles import planets
from workbench.post.report.outline import Block, Folded, Section, Subheading, Table, Tone, plain
from workbench.rules.counting import counted
from workbench.space.squares import Direction, square_text
from workbench.space.systems import BOARD_SIZE

_HEADINGS = {direction.degrees: direction.value for direction in Direction}
_COLUMNS = ("Ship", "Type or size", "On the board", "Heading", "State")


def contacts(view: PlayerView) -> Section:
    atlas, first = Atlas(view), view.weeks[0].week if view.weeks else view.week
    blocks = [block for met in view.contacts if not view.outcome for block in _open_contact(met, atlas)]
    if (
        any(not 1 <= n <= BOARD_SIZE for met in view.contacts for c in met.board.counters for n in c.at)
        and blocks
    ):
        beyond = "Squares outside 1 to 80 lie on the boards of the next chart squares (rule 9.3)."
        blocks.append(plain(beyond, Tone.ASIDE))
    if fresh := [seen for seen in view.sightings if seen.week >= first]:
        blocks += [Subheading("Ships seen in this mailing, the latest in each square"), _seen(fresh, atlas)]
    if older := [seen for seen in view.sightings if seen.week < first]:
        title = f"Ships seen earlier, in {counted(len(older), 'square')}"
        blocks.append(Folded(title, [Subheading("Ships seen earlier"), _seen(older, atlas)]))
    return Section("Contacts", blocks)


def _seen(sightings: Sequence[Sighting], atlas: Atlas) -> Table:
    rows: list[tuple[str, ...]] = [
        (str(seen.week), atlas.where(seen.at), seen.side, ships_text(seen.sizes))
        for seen in reversed(sightings)
    ]
    return Table(("Week", "Where", "Whose", "Size categories"), rows, ("Week",))


def _open_contact(met: Contact, atlas: Atlas) -> Iterator[Block]:
    """All that a player needs to write plots for the next turn."""
    board = met.board
    place = f" at {atlas.where(board.square)}" if board.square else ""
    yield Subheading(f"{'In battle' if met.fighting else 'Facing the enemy'}{place}")
    if met.fighting:
        yield plain("Next week your ships fight by their guidelines, or by plots that you write.")
    elif board.turn:
        yield plain(
            "The battle here is over, and all may leave freely. Those that stay do not fight again "
            "until another armed ship comes or new orders are given (rule 9.6)."
        )
    else:
        yield plain("Next week each of your fleets there follows its order on meeting (rule 8.3).")
    yield from planets(atlas.stars.get(board.square) if board.square else None)
    counters = sorted(board.counters, key=lambda counter: (counter.ship is None, counter.number))
    yield Table(_COLUMNS, [_counter_row(counter) for counter in counters]).filled()


def _counter_row(counter: Counter) -> tuple[str, ...]:
    return (
        counter.label,
        counter.ship.type if counter.ship else f"{counter.side}: {counter.size}",
        square_text(counter.at),
        "at rest" if counter.heading is None else _HEADINGS.get(counter.heading, f"{counter.heading}°"),
        "; ".join([*_strength(counter), *states(counter)]),
    )


def _strength(counter: Counter) -> Iterator[str]:
    if ship := counter.ship:
        yield f"factor {ship.working_factor}, speed {ship.speed}, beams {ship.working_beams}"
        return
    for amount, words in (
        (counter.most_points, "seen to move {}"),
        (counter.most_guns, "seen to fire {}"),
        (counter.factor_lost, "lost {} factor"),
        (counter.speed_lost, "lost {} speed"),
    ):
        if amount:
            yield words.format(amount)
