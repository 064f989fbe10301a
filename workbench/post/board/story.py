"""A campaign's battles in a few lines each. The report and the chronicle both tell them so."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from workbench.intel.battles import Counter, TurnRecord
from workbench.intel.events import Event, EventKind
from workbench.intel.view import PlayerView
from workbench.post.board.counters import is_hulk, losses
from workbench.post.board.fates import Fate, ShipFate, departed, fates, identity, type_or_size
from workbench.post.captions import Atlas, ship_type_in, ships_text, some, weeks_text, worth_of
from workbench.rules.sides import Side
from workbench.space.square_board import board_of
from workbench.space.squares import Square

DatedTurn = tuple[int, TurnRecord]
"""A turn after its week."""


def stories(view: PlayerView) -> list["BattleStory"]:
    """The battles of the view's weeks, the greatest first."""
    found: list[list[DatedTurn]] = []
    latest: dict[Square | None, list[DatedTurn]] = {}
    for week in view.weeks:
        for record in week.battles:
            turns = latest.get(record.before.square)
            if not turns or turns[-1][0] != week.week - 1 or record.before.turn < turns[-1][1].after.turn:
                turns = latest[record.before.square] = []
                found.append(turns)
            turns.append((week.week, record))
    atlas = Atlas(view)
    surrenders = [e for week in view.weeks for e in week.events if e.rule == "8.4" and e.ships]
    told = (BattleStory(view, atlas, turns, surrenders) for turns in found)
    return sorted(told, key=lambda story: story.weight, reverse=True)


def fates_text(found: Iterable[ShipFate], viewer: Side | None) -> Iterator[tuple[str, str]]:
    """`Destroyed`, `Taken` and so on, each with its ships side by side."""
    listed = list(found)
    for fate in Fate:
        kinds = {
            side: [f.kind for f in listed if (f.side, f.fate) == (side, fate)] for side in _sides(viewer)
        }
        if parts := [f"{whose(side, viewer)} {ships_text(ships)}" for side, ships in kinds.items() if ships]:
            yield fate.capitalize(), f"{'; '.join(parts)}."


def whose(side: Side, viewer: Side | None) -> str:
    return "your" if side is viewer else f"{side}'s"


def damage_done(record: TurnRecord) -> dict[tuple[Side, int], tuple[int, int]]:
    """The factor and speed that each ship still on the board was seen to lose in the turn."""
    before = {identity(counter): losses(counter) for counter in record.before.counters}
    after = {identity(c): losses(c) for c in record.after.counters if identity(c) in before}
    lost = {
        ship: (factor - before[ship][0], speed - before[ship][1]) for ship, (factor, speed) in after.items()
    }
    return {ship: amounts for ship, amounts in lost.items() if max(amounts) > 0}


class BattleStory:
    def __init__(
        self, view: PlayerView, atlas: Atlas, turns: list[DatedTurn], surrenders: Sequence[Event]
    ) -> None:
        self._view, self._atlas, self.turns = view, atlas, turns
        self.square = turns[0][1].before.square
        self._fates = [fates(record) for _, record in turns]
        self._surrendered = list(self._surrenders(surrenders))

    @property
    def title(self) -> str:
        place = f" at {self._atlas.where(self.square)}" if self.square else ""
        return f"Battle{place}, {weeks_text(self.turns[0][0], self.turns[-1][0])}"

    @property
    def fates(self) -> list[ShipFate]:
        return [*(fate for found, _ in self._fates for fate in found), *self._surrendered]

    @cached_property
    def weight(self) -> tuple[int, int, int]:
        """The worth of the ships lost, then the damage done, then the guns fired."""
        lost, damage, guns = map(sum, zip(*map(self._turn_weight, range(len(self.turns))), strict=True))
        return lost + sum(worth_of(fate.kind) for fate in self._surrendered), damage, guns

    @cached_property
    def deciding(self) -> int | None:
        """The index of the turn that cost the loser most, or any side if none lost. None with no gunfire."""
        turns = range(len(self.turns))
        best = max(turns, key=lambda n: (self._turn_weight(n, self.holder)[:2], self._turn_weight(n)))
        return best if any(self._turn_weight(best)) else None

    @cached_property
    def goes_on(self) -> bool:
        week, last = self.turns[-1]
        fighting = (met.board.square for met in self._view.contacts if met.fighting)
        return not last.ended and week == self._view.week - 1 and self.square in fighting

    @cached_property
    def holder(self) -> Side | None:
        """The one side that had ships left to command, or else the one still in the battle's own square."""
        if self.goes_on:
            return None
        last, given_up = self.turns[-1][1].after, Tally(fate.side for fate in self._surrendered)
        afloat = set(Tally(counter.side for counter in last.counters) - given_up)
        sides, gone = set(self._forces), Tally(fate.side for fate in self.fates)
        unaccounted = {side for side in sides - afloat if self._forces[side].total() > gone[side]}
        if len(afloat) == 1 and not unaccounted:
            return afloat.pop()
        there = {c.side for c in last.counters if board_of(c.at) == (0, 0) and not is_hulk(c)} & afloat
        return there.pop() if len(there) == 1 else None

    def summary(self) -> list[tuple[str, str]]:
        """Who met, who held the field, and what was destroyed, taken or fled: each after its heading."""
        lines = [("Met", self._met()), ("Result", self._result()), *fates_text(self.fates, self._view.side)]
        for heading, weeks in (
            ("The referee changed a plot", [week for week, turn in self.turns if turn.replotted]),
            ("A plot was cut", [week for week, turn in self.turns if any(e.fault for e in turn.log)]),
        ):
            if weeks:
                lines.append((heading, f"in week{'s' * (len(weeks) > 1)} {', '.join(map(str, weeks))}."))
        return lines

    def _met(self) -> str:
        viewer = self._view.side
        counters = (counter for _, turn in self.turns for counter in turn.before.counters)
        fleets = list(dict.fromkeys(c.fleet for c in counters if c.fleet and c.side is viewer))
        parts = [
            f"{whose(side, viewer)} {ships_text(self._forces[side].elements())}"
            + (f" (of {some(fleets)})" if side is viewer and fleets else "")
            for side in _sides(viewer)
            if side in self._forces
        ]
        earlier = self.turns[0][1].before.turn
        return " against ".join(parts) + (f", from turn {earlier + 1} on." if earlier else ".")

    def _result(self) -> str:
        if self.goes_on:
            result = "the war's end cut it short." if self._view.outcome else "it goes on."
        elif self.holder:
            result = f"{'you' if self.holder is self._view.side else self.holder} held the field."
        else:
            ended = self.turns[-1][1].ended
            result = f"neither side held the field{f', and it ended as {ended}' if ended else ''}."
        shots = any(turn.shots for _, turn in self.turns)
        lost = any(fate.fate is not Fate.FLED for fate in self.fates)
        return result + ("" if lost else " No ship was lost." if shots else " No shot was fired.")

    @cached_property
    def _forces(self) -> dict[Side, Tally[str]]:
        """The most of each kind at any one time, the departed included: a contact may be numbered twice."""
        most: Tally[tuple[Side, str]] = Tally()
        gone: dict[tuple[Side, int], Counter] = {}
        prizes: set[tuple[Side, int]] = set()
        for (_, turn), (_, taken) in zip(self.turns, self._fates, strict=True):
            so_far = gone | {identity(counter): counter for counter in turn.before.counters}
            most |= Tally((c.side, type_or_size(c)) for ship, c in so_far.items() if ship not in prizes)
            gone |= {identity(counter): counter for counter, _ in departed(turn)}
            prizes.update(map(identity, taken))
        forces: dict[Side, Tally[str]] = {}
        for (side, kind), count in most.items():
            forces.setdefault(side, Tally())[kind] = count
        return forces

    def _turn_weight(self, index: int, but: Side | None = None) -> tuple[int, int, int]:
        """Without what that side lost."""
        record, (found, _) = self.turns[index][1], self._fates[index]
        return (
            sum(worth_of(f.kind) for f in found if f.fate is not Fate.FLED and f.side is not but),
            sum(sum(lost) for (side, _), lost in damage_done(record).items() if side is not but),
            sum(shot.guns for shot in record.shots),
        )

    def _surrenders(self, events: Sequence[Event]) -> Iterator[ShipFate]:
        """A ship surrenders after the turn, on the chart (rule 8.4)."""
        viewer, (x, y) = self._view.side, self.square or (0, 0)
        boards = {week: turn.after.counters for week, turn in self.turns}
        for event in (event for event in events if event.at and event.side and event.week in boards):
            assert event.at
            here = [c for c in boards[event.week] if board_of(c.at) == (event.at[0] - x, event.at[1] - y)]
            if event.kind is EventKind.SHIP_LOST:
                losers = [c.side for c in here if c.side is event.side]
            else:
                losers = [c.side for c in here if viewer and f"from {c.side}" in event.text]
            if losers and (kind := ship_type_in(event)):
                yield ShipFate(losers[0], kind, Fate.SURRENDERED)


def _sides(viewer: Side | None) -> list[Side]:
    return sorted(Side, key=lambda side: side is not viewer)
