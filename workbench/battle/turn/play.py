"""One battle turn, on any board (rule 9.1): a function of the battle, the plots, the dice and the referee."""

from workbench.battle.log import Viewer
from workbench.battle.sight import look_around, sees, sides_in, view
from workbench.battle.state import Battle, Ruling, Turn, TurnSetup
from workbench.battle.turn.beams import work_beams
from workbench.battle.turn.capture import take_prizes
from workbench.battle.turn.ending import close_turn, mark_ranges
from workbench.battle.turn.field import Field
from workbench.battle.turn.gunfire import fire
from workbench.battle.turn.landing import land_and_take_off, put_down
from workbench.battle.turn.leaving import leave_after_moving, leave_before_moving
from workbench.battle.turn.movement import move
from workbench.battle.turn.offal import clear_old_offal, lay_and_gulp
from workbench.battle.turn.plotting import choose_targets, form_intents, plot_moves, split_factors
from workbench.battle.turn.towing import part_tows, rig_tows_after_moving, rig_tows_before_moving
from workbench.errors import Illegal
from workbench.intel.battles import Phase, TurnRecord

NO_RULING = Ruling()

PHASES = {
    Phase.PLOT: (
        part_tows,
        mark_ranges,
        rig_tows_before_moving,
        form_intents,
        leave_before_moving,
        plot_moves,
        split_factors,
    ),
    Phase.MOVE: (move, lay_and_gulp, leave_after_moving, land_and_take_off),
    Phase.FIRE: (choose_targets, fire, part_tows),
    Phase.BEAMS: (work_beams, part_tows, rig_tows_after_moving),
    Phase.END: (take_prizes, put_down, clear_old_offal, close_turn),
}


def play_turn(setup: TurnSetup, ruling: Ruling = NO_RULING) -> Turn:
    """The turn and each side's record of it. Nothing that was passed in is changed."""
    if setup.battle.ended:
        raise Illegal(f"The battle is over: {setup.battle.ended}.")
    field = Field(setup, setup.plots | dict(ruling.plots), setup.dice.afresh(ruling.dice))
    before, stages = field.battle, {}
    for phase, steps in PHASES.items():
        field.log.begin(phase)
        for step in steps:
            step(field)
        stages[phase] = field.snapshot()
    unseen, after = stages[Phase.END], look_around(stages[Phase.END])
    return Turn(
        battle=after,
        records={
            viewer: _record(
                field, viewer, before, after if viewer in (None, *sides_in(after)) else unseen, ruling
            )
            for viewer in field.log.viewers
        },
        wrecks=tuple(field.wrecks),
        prizes=tuple(field.prizes),
        departures=tuple(field.departures),
        deliveries=tuple(field.deliveries),
        plots={ship: piece.plot for ship, piece in field.roster.items()},
        faults=tuple(field.breaches),
        attacks=tuple(field.attacks),
        stages=stages | {Phase.END: after},
    )


def _record(field: Field, viewer: Viewer, before: Battle, after: Battle, ruling: Ruling) -> TurnRecord:
    """A side that has lost its last ship keeps what that ship saw to the end of the turn."""
    replotted = {ship for ship, _ in ruling.plots}
    return TurnRecord(
        before=view(before, viewer),
        after=view(after, viewer, also=(c.at for c in before.combatants if c.ship.side is viewer)),
        tracks=tuple(field.log.tracks[viewer]),
        shots=tuple(field.log.shots[viewer]),
        log=field.log.entries(viewer),
        replotted=any(c.ship.id in replotted and sees(viewer, c) for c in before.combatants),
        ended=after.ended,
    )
