"""The selected ship: its plot in words, and a widget for each part of it."""

from collections.abc import Callable

import ipywidgets
from markupsafe import Markup
from msgspec import structs

from workbench.battle.log import name
from workbench.intel.battles import Phase
from workbench.orders.combat import Guidelines, Plot
from workbench.orders.wording import say
from workbench.rules.counting import counted
from workbench.rules.ships import Kind
from workbench.space.layout import Game
from workbench.ui.desk.model import abilities, forecast
from workbench.ui.desk.model.plot_editor import PlotEditor
from workbench.ui.desk.model.state import DeskState
from workbench.ui.desk.model.turn_draft import with_rule
from workbench.ui.framework import look
from workbench.ui.framework.controls import Controls, offer, shown

MOST_TARGETS = 40
_TAKE_OFF = -1


class ShipCard:
    def __init__(self, controls: Controls, state: Callable[[], DeskState]) -> None:
        self._state = state
        c = controls
        self.ship = c.menu("Ship", lambda ship: state().select(ship))
        self.undo = c.button("Undo", self._undo, "Take back the last change to this turn")
        self.words = ipywidgets.HTML(layout={"min_height": "58px", "flex": "none"}).add_class("sc-pane")
        self.tool = c.switch(lambda tool: setattr(state(), "tool", tool))
        self.split = c.menu("Split", lambda guns: self._editor.split(guns))
        self.stay = c.button("Stay", lambda: self._editor.change(legs=(), leave=None), "Plot no move")
        self.target = c.menu("Target", lambda ship: setattr(state(), "target", ship))
        self.volley = c.menu("Fire", lambda guns: self._at_target(PlotEditor.fire_at, guns))
        self.hold = c.tick(
            "Hold it", lambda wanted: self._at_target(PlotEditor.hold, wanted), "With tractor beams"
        )
        self.capture = c.tick("Capture", lambda wanted: self._editor.change(capture=wanted), "Stop at a hulk")
        self.offal = c.tick("Offal", lambda wanted: self._editor.change(lay_offal=wanted), "Lay offal")
        self.cease = c.button("Hold fire", lambda: self._editor.change(fire=()))
        self.reset = c.button(
            "Reset", lambda: self._editor.withdraw(), "Back to its player's plot and the tactics"
        )
        self.tow = c.menu("Tow", lambda number: self._editor.change(tow=number))
        self.land = c.menu("Land", self._land)
        self.leave = c.menu("Leave", lambda way: self._editor.change(leave=way))
        self.typed = c.entry("Plot", lambda text: self._editor.write(text))
        self._plotting = look.column(
            look.row(self.split, self.stay),
            look.row(self.tow, self.land, self.leave, self.offal),
            flex="none",
        )
        self._aiming = look.column(
            look.row(self.target),
            look.row(self.volley),
            look.row(self.hold, self.capture, self.cease),
            flex="none",
        )
        self._parts = look.column(self.tool, self._plotting, self._aiming, look.row(self.typed), flex="none")
        heading = look.row(self.ship, self.undo, self.reset)
        self.widget = look.column(heading, self.words, self._parts, flex="none")

    def draw(self) -> None:
        state = self._state()
        editor, ships = state.editor, state.commanded
        offer(self.ship, [("", None), *((name(c, state.viewer), c.ship.id) for c in ships)], state.selected)
        self.words.value = describe(editor) if editor else look.note(state.advice)
        editor = editor if state.may_change and state.phase in (Phase.PLOT, Phase.MOVE) else None
        shown(self.ship, ships)
        shown(self.undo, state.may_change and state.draft and state.draft.can_undo)
        shown(self.reset, editor and editor.draft.is_replotted(editor.ship.id))
        shown(self._parts, editor)
        if editor is None:
            return
        offer(self.tool, [(tool, tool) for tool in state.tools], state.tool)
        shown(self.tool, len(state.tools) > 1)
        plotting = state.phase is Phase.PLOT
        shown(self._plotting, plotting)
        shown(self._aiming, not plotting)
        (self._draw_plot if plotting else self._draw_aim)(editor)

    def _draw_plot(self, editor: PlotEditor) -> None:
        ship, plot = editor.ship, editor.plot
        splits = [
            (f"{counted(n, 'gun')}, {ship.working_factor - n} defence", n) for n in range(ship.guns + 1)
        ]
        tows = [(f"#{number}", number) for number in abilities.tows(editor)]
        landings = [("yes", 0), *((f"{n} GU", n) for n in range(1, ship.goodies + 1))]
        landings += [("take off", _TAKE_OFF)] * editor.combatant.landed
        ways = [(way.value, way) for way in abilities.ways_out(editor)]
        offer(self.split, splits, plot.guns)
        offer(self.tow, [("no", 0), *tows], ship.towing if plot.tow is None else plot.tow)
        offer(self.land, [("no", None), *landings], _TAKE_OFF if plot.take_off else plot.land_gu)
        offer(self.leave, [("no", None), *ways], editor.given.leave)
        self.offal.value = bool(plot.lay_offal)
        shown(self.split, ship.guns)
        shown(self.stay, editor.points)
        shown(self.offal, ship.design.kind is Kind.DEFECATOR)
        shown(self.tow, tows)
        shown(self.land, abilities.can_land(editor))
        shown(self.leave, ways)
        move = '45° 2.5"' if editor.board.layout.game is Game.TABLE else "N5 NE2"
        self.typed.placeholder = f"or type: plot {move}; guns 6"
        shown(self.typed, True)

    def _draw_aim(self, editor: PlotEditor) -> None:
        target, plot = self._state().aimed_at(editor), editor.plot
        enemies = editor.enemies()[:MOST_TARGETS]
        enemies += [target] if target and target not in enemies else []
        choices = [(f"{name(c, editor.viewer)}, {forecast.range_to(editor, c)}", c.ship.id) for c in enemies]
        offer(self.target, choices, target and target.ship.id)
        contact = editor.contact(target) if target else None
        guns = sum(volley.guns or 0 for volley in plot.fire or () if volley.contact == contact)
        offer(self.volley, forecast.volley_choices(editor, target) if target else [], guns)
        self.hold.value, self.capture.value = contact in (plot.hold or ()), bool(plot.capture)
        fires, holds = abilities.can_fire(editor), abilities.can_hold(editor)
        shown(self.target, target and (editor.ship.guns or editor.ship.working_beams))
        shown(self.volley, target and abilities.can_fire(editor, target))
        shown(self.hold, target and (self.hold.value or abilities.can_hold(editor, target)))
        shown(self.capture, fires or holds)
        shown(self.cease, fires)
        self.typed.placeholder = "or type: fire 4 at contact 1"
        shown(self.typed, fires or holds or self.typed.value)

    @property
    def _editor(self) -> PlotEditor:
        return self._state().editing()

    def _at_target(self, order: Callable[..., None], choice: int) -> None:
        state, editor = self._state(), self._editor
        if target := state.aimed_at(editor):
            order(editor, target, choice)
            state.target = target.ship.id

    def _land(self, choice: int | None) -> None:
        editor, leaving = self._editor, choice == _TAKE_OFF
        stays_down = False if editor.combatant.landed else None
        editor.change(land_gu=None if leaving else choice, take_off=leaving or stays_down)

    def _undo(self) -> None:
        if draft := self._state().draft:
            draft.undo()


def describe(editor: PlotEditor) -> Markup:
    """The ship's plot, whose it is, what the rules cut from it, and the guidelines behind it."""
    draft, ship, game = editor.draft, editor.ship, editor.board.layout.game
    whose = (
        "Changed here"
        if draft.is_replotted(ship.id)
        else "Proposed"
        if editor.given == Plot()
        else "As ordered"
    )
    reach = f", range {editor.board.range_text(editor.gun_range)}" if editor.gun_range else ""
    faults = [
        f
        for f in draft.faults(ship.id, editor.viewer, editor.phase)
        if editor.viewer is None or f.phase is Phase.PLOT
    ]
    guidelines = editor.combatant.guidelines
    lines = [
        Markup("<div><b>{}:</b> {}</div>").format(whose, say(_in_brief(editor.plot), game)),
        *(Markup('<div class="sc-bad">{}</div>').format(with_rule(f.text, f.rule)) for f in faults),
        look.note(_contact_key(editor)),
        look.note(f"Factor {ship.factor}, speed {ship.speed}, {counted(ship.beams, 'beam')}{reach}."),
        look.note(f"Guidelines: {say(guidelines)}" if guidelines != Guidelines() else ""),
    ]
    return Markup().join(lines)


def _contact_key(editor: PlotEditor) -> str:
    """A plot names enemies as its side does, and the referee's board names them by their own numbers."""
    named = {*(volley.contact for volley in editor.plot.fire or ()), *(editor.plot.hold or ())}
    enemies = ((editor.contact(c), c.ship) for c in editor.enemies()) if editor.viewer is None else ()
    return " ".join(
        f"Contact {n} is {s.side} #{s.number}." for n, s in enemies if n in named and n != s.number
    )


def _in_brief(plot: Plot) -> Plot:
    """Without the things that the ship does not do."""
    idle = ("hold", "swings", "capture", "lay_offal", "take_off")
    return structs.replace(plot, **{part: getattr(plot, part) or None for part in idle})
