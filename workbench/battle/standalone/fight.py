"""A battle by itself: its turns as they were fought, and the means to go on, go back and keep it."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec
from msgspec import Raw, Struct, structs

from workbench.battle.sight import view
from workbench.battle.standalone.commands import Commands
from workbench.battle.standalone.file import Scenario, read_battle
from workbench.battle.standalone.victory import BattleOutcome, outcome
from workbench.battle.state import Battle, Ruling, Turn, TurnSetup
from workbench.battle.turn.play import NO_RULING, play_turn
from workbench.errors import Illegal, Unreadable
from workbench.files import MEGABYTE, decode, read_bytes, write_file
from workbench.intel.battles import BattleView, TurnRecord
from workbench.orders.combat import Plot
from workbench.rules.ships import ShipId
from workbench.rules.sides import Side, side_named

FORMAT = "space-centurions-fight"
VERSION = 2
LIMIT = 256 * MEGABYTE

Plots = Mapping[ShipId, Plot]


class Fought(Struct, frozen=True, omit_defaults=True):
    """One turn as it was fought. A later change to the rules or the tactics does not rewrite it."""

    after: Battle
    records: tuple[TurnRecord, ...]
    """The referee's, and one for each side that began the turn."""
    plots: tuple[tuple[ShipId, Plot], ...] = ()
    """What the players plotted at the screen."""
    ruling: Ruling = NO_RULING
    outcome: BattleOutcome | None = None


class _Saved(Struct):
    scenario: Scenario
    turns: list[Fought]


class _Envelope(Struct):
    format: str
    version: int
    sha256: str = ""
    fight: Raw = Raw(b"null")


class Fight:
    """A battle by itself, fought a turn at a time by the tactics and by any orders in its file.

    >>> fight = Fight.open("campaigns/battles/shark-takes-czar.toml")
    >>> fight.play()
    >>> print(fight.outcome)
    Phrog wins: every enemy ship is destroyed or captured.

    Nothing is written to disk until `save`.
    """

    def __init__(self, scenario: Scenario, turns: Iterable[Fought] = ()) -> None:
        self.scenario = scenario
        self.turns = list(turns)
        self._commands = {
            side: Commands(text, scenario.battle, side) for side, text in scenario.orders.items()
        }

    @classmethod
    def open(cls, path: Path | str, seed: int | None = None) -> "Fight":
        """A saved fight if the name ends in .json, and else a new one from a battle file.

        `seed` takes the place of a battle file's; a saved fight keeps its own. Raises `Unreadable` for a file
        that is missing or damaged, and `Illegal` for a battle that the rules forbid.
        """
        path = Path(path)
        if path.suffix.casefold() == ".json":
            return cls.from_bytes(read_bytes(path, LIMIT), str(path))
        return cls(read_battle(path, seed))

    @property
    def battle(self) -> Battle:
        return self.battle_after(len(self.turns))

    @property
    def outcome(self) -> BattleOutcome | None:
        """None while it goes on, and then its `winner` (None for a draw) and `reason`."""
        return self.turns[-1].outcome if self.turns else None

    @property
    def winner(self) -> Side | None:
        return self.outcome.winner if self.outcome else None

    def battle_after(self, turns: int) -> Battle:
        """The battle after so many turns, with the guidelines that hold for the next."""
        self._check_fought(turns)
        battle = self.turns[turns - 1].after if turns else self.scenario.battle
        combatants = (
            structs.replace(c, guidelines=commands.guidelines(c, turns + 1))
            if (commands := self._commands.get(c.ship.side))
            else c
            for c in battle.combatants
        )
        return structs.replace(battle, combatants=tuple(combatants))

    def view(self, viewer: Side | None = None) -> BattleView:
        return view(self.battle, viewer)

    def records(self, viewer: Side | None = None) -> list[TurnRecord]:
        return [record for turn in self.turns for record in turn.records if record.before.viewer is viewer]

    def log(self, side: str | None = None) -> list[str]:
        """What happened in the last turn, each line after its rule: all of it, or what `side` saw."""
        records = self.records(side_named(side) if side else None)
        return [f"{entry.rule:<5}{entry.text}" for record in records[-1:] for entry in record.log]

    def _repr_html_(self) -> str:
        """A notebook draws the board, with the last turn's moves and fire."""
        from workbench.post.board.diagram import diagram_svg

        record = (self.records() or [TurnRecord(self.view(), self.view())])[-1]
        return f'<div style="max-width: 760px; background: white">{diagram_svg(record, 640)}</div>'

    def setup(self, plots: Plots | None = None) -> TurnSetup:
        """The next turn, for `play_turn` to try. `plots` are the players' own, over those of the file."""
        battle, scenario = self.battle, self.scenario
        ordered = {
            c.ship.id: plot
            for c in battle.combatants
            if (commands := self._commands.get(c.ship.side)) and (plot := commands.plot(c, battle.turn + 1))
        }
        return TurnSetup(
            battle, ordered | dict(plots or {}), scenario.dice(), scenario.hidden(), scenario.house
        )

    def step(self, ruling: Ruling = NO_RULING, plots: Plots | None = None, dice: Iterable[int] = ()) -> Turn:
        """Fights the next turn and gives it. Raises `Illegal` if the battle is over.

        `plots` are the players' own and `ruling` is the referee's. `dice` are real ones, used in the order of
        rolling while they last.
        """
        setup = self.setup(plots)
        turn = play_turn(structs.replace(setup, dice=self.scenario.dice(dice)), ruling)
        by_hand = {
            roll.label: roll.value for entry in turn.records[None].log for roll in entry.rolls if roll.by_hand
        }
        ruling = structs.replace(ruling, dice=by_hand)
        own = tuple((plots or {}).items())
        self.turns.append(
            Fought(turn.battle, tuple(turn.records.values()), own, ruling, outcome(turn.battle))
        )
        return turn

    def play(self, turns: int | None = None, dice: Iterable[int] = ()) -> None:
        """Fights on to the end, or for so many turns at most. A battle that is over stays as it is."""
        queue = list(dice)
        last = None if turns is None else len(self.turns) + turns
        while not self.battle.ended and len(self.turns) != last:
            self.step(dice=queue)
            del queue[: len(self.turns[-1].ruling.dice)]

    def back(self, turns: int = 1) -> None:
        """Takes back the last turns. Raises `Illegal` if fewer have been fought.

        The dice depend on the seed, so a turn that is fought again with the same plots comes out the same.
        """
        self.turns = self.branch(len(self.turns) - turns).turns

    def branch(self, turns: int) -> "Fight":
        """Another fight that shares so many turns with this one."""
        self._check_fought(turns)
        return Fight(self.scenario, self.turns[:turns])

    def save(self, path: Path | str) -> None:
        """Writes every turn so far, for `open`, over any file of that name. The name must end in .json."""
        path = Path(path)
        if path.suffix.casefold() != ".json":
            raise Illegal(f"{path} is not a name for a saved fight, which ends in .json.")
        write_file(path, self.to_bytes())

    def to_bytes(self) -> bytes:
        fight = msgspec.json.encode(_Saved(self.scenario, self.turns))
        return msgspec.json.encode(_Envelope(FORMAT, VERSION, _checksum(fight), Raw(fight)))

    @classmethod
    def from_bytes(cls, data: bytes, source: str = "The file") -> "Fight":
        try:
            envelope = msgspec.json.decode(decode(data), type=_Envelope)
            _check_envelope(envelope, source)
            saved = msgspec.json.decode(envelope.fight, type=_Saved)
        except (msgspec.DecodeError, RecursionError) as error:
            raise Unreadable(f"{source} is not a saved fight, or it is damaged: {error}.") from None
        house = saved.scenario.house.as_in_version_1() if envelope.version == 1 else saved.scenario.house
        return cls(structs.replace(saved.scenario, house=house), saved.turns)

    def _check_fought(self, turns: int) -> None:
        if not 0 <= turns <= len(self.turns):
            raise Illegal(f"There is no turn {turns} to go to: {len(self.turns)} have been fought.")


def _checksum(fight: bytes) -> str:
    return hashlib.sha256(msgspec.json.format(fight, indent=-1)).hexdigest()


def _check_envelope(envelope: _Envelope, source: str) -> None:
    if envelope.format != FORMAT:
        raise Unreadable(f"{source} is not a saved fight.")
    if envelope.version > VERSION:
        raise Unreadable(
            f"{source} is a fight of format {envelope.version}, and this workbench reads up to {VERSION}. "
            "Install a newer one."
        )
    if envelope.sha256 != _checksum(bytes(envelope.fight)):
        raise Unreadable(f"{source} is damaged: it is not as it was saved.")
