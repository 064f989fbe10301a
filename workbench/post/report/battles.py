"""Each battle turn by turn, and the boards on which ships still face each other."""

from collections.abc import Iterator
from itertools import groupby

from workbench.intel.battles import Counter, LogEntry, TurnRecord
from workbench.intel.view import Contact, PlayerView
from workbench.post.board.counters import states
from workbench.post.board.replay_text import is_routine
from workbench.post.captions import Atlas, weeks_text
from workbench.post.report.diary import explained
from workbench.post.report.outline import (
    BattleAccount,
    Block,
    Bullets,
    Prose,
    Section,
    Subheading,
    Table,
    Tone,
    TurnAccount,
    lead,
    plain,
)
from workbench.space.squares import Direction, Square, square_text
from workbench.space.systems import BOARD_SIZE

Fight = list[tuple[int, TurnRecord]]
"""The turns of one battle, each after its week."""

_HEADINGS = {direction.degrees: direction.value for direction in Direction}


def fights(view: PlayerView) -> list[Fight]:
    """The mailing's battle turns, sorted into battles in the order in which these began."""
    found: list[Fight] = []
    latest: dict[Square | None, Fight] = {}
    for week in view.weeks:
        for record in week.battles:
            fight = latest.get(record.before.square)
            if not fight or fight[-1][0] != week.week - 1 or record.before.turn < fight[-1][1].after.turn:
                fight = latest[record.before.square] = []
                found.append(fight)
            fight.append((week.week, record))
    return found


def battles(view: PlayerView) -> Section:
    atlas = Atlas(view)
    blocks: list[Block] = []
    for fight in fights(view):
        square = fight[0][1].before.square
        place = f" at {atlas.where(square)}" if square else ""
        blocks.append(Subheading(f"Battle{place}, {weeks_text(fight[0][0], fight[-1][0])}"))
        blocks += _planets(square, atlas)
        blocks.append(BattleAccount([_account(week, record) for week, record in fight]))
    return Section("Battles", blocks)


def _planets(square: Square | None, atlas: Atlas) -> Iterator[Block]:
    star = atlas.stars.get(square) if square else None
    if not star or not star.system:
        return
    system = star.system
    planets = ", ".join(map(square_text, system.planets))
    text = (
        f"Planets: {planets}. The one at {square_text(system.value)} holds the star's value."
        if planets
        else "The star has no planets, and holds its value itself."
    )
    cards = f" The referee dealt his own cards: {' '.join(system.cards)}." if system.by_hand else ""
    yield plain(text + cards, Tone.ASIDE)


def _account(week: int, record: TurnRecord) -> TurnAccount:
    log: list[Block] = []
    if record.replotted:
        log.append(plain("The referee replotted this turn by his own hand (rule 9.7).", Tone.NOTICE))
    for (routine, rule), entries in groupby(record.log, key=lambda entry: (is_routine(entry), entry.rule)):
        if routine:
            log.append(plain(explained(" ".join(entry.text for entry in entries), rule, ()), Tone.ASIDE))
        elif log and isinstance(log[-1], Bullets):
            log[-1].items.extend(map(_line, entries))
        else:
            log.append(Bullets(list(map(_line, entries))))
    return TurnAccount(f"Week {week}, turn {record.before.turn + 1}", record, log)


def _line(entry: LogEntry) -> Prose:
    """The log tells its own dice, so they are listed again only to mark the referee's."""
    text = explained(entry.text, entry.rule, entry.rolls if any(r.by_hand for r in entry.rolls) else ())
    return lead("Your plot was cut:", text) if entry.fault else (text,)


def open_contact(met: Contact, atlas: Atlas) -> Iterator[Block]:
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
    yield from _planets(board.square, atlas)
    counters = sorted(board.counters, key=lambda counter: (counter.ship is None, counter.number))
    columns = ("Ship", "Side", "Type or size", "On the board", "Heading", "State")
    yield Table(columns, [_counter_row(counter) for counter in counters]).filled()
    if any(not 1 <= n <= BOARD_SIZE for counter in counters for n in counter.at):
        yield plain(
            "Squares outside 1 to 80 lie on the boards of the next chart squares (rule 9.3).", Tone.ASIDE
        )


def _counter_row(counter: Counter) -> tuple[str, ...]:
    return (
        counter.label,
        counter.side,
        counter.ship.type if counter.ship else counter.size,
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
