"""The ship in hand: its plot in words, and a widget for each part of it."""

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
from workbench.space.squares import Direction
from workbench.ui.desk.model import forecast
from workbench.ui.desk.model.plot_editor import PlotEditor
from workbench.ui.desk.model.state import DeskState, Tool
from workbench.ui.desk.model.turn_draft import with_rule
from workbench.ui.framework import look
from workbench.ui.framework.controls import Controls, offer, shown

MOST_TARGETS = 40
_TAKE_OFF = -1
_HINT = (
    "The arrows are the plots that the tactics propose. Click a ship to see where it can go and what it can "
    "hit, then click the board to plot its move. Drag to pan, and roll the wheel to zoom."
)


class ShipCard:
    def __init__(self, controls: Controls, sitting: Callable[[], DeskState]) -> None:
        self._sitting = sitting
        c = controls
        self.ship = c.menu("Ship", lambda ship: sitting().select(ship))
        self.undo = c.button("Undo", self._undo, "Take back the last change to this turn")
        self.words = ipywidgets.HTML(layout={"height": "76px", "flex": "none"}).add_class("sc-pane")
        self.tool = c.switch(lambda tool: setattr(sitting(), "tool", tool), [(tool, tool) for tool in Tool])
        self.split = c.menu("Split", lambda guns: self._hand.split(guns))
        self.stay = c.button("Stay", lambda: self._hand.change(legs=(), leave=None), "Plot no move")
        self.target = c.menu("Target", lambda ship: setattr(sitting(), "target", ship))
        self.volley = c.menu("Fire", lambda guns: self._at_target(PlotEditor.fire_at, guns))
        self.hold = c.tick(
            "Hold it", lambda wanted: self._at_target(PlotEditor.hold, wanted), "With tractor beams"
        )
        self.capture = c.tick("Capture", lambda wanted: self._hand.change(capture=wanted), "Stop at a hulk")
        self.offal = c.tick("Offal", lambda wanted: self._hand.change(lay_offal=wanted), "Lay offal")
        self.cease = c.button("Hold fire", lambda: self._hand.change(fire=()))
        self.reset = c.button(
            "Reset", lambda: self._hand.withdraw(), "Back to its player's plot and the tactics"
        )
        self.tow = c.menu("Tow", lambda number: self._hand.change(tow=number))
        self.land = c.menu("Land", self._land)
        self.leave = c.menu("Leave", lambda way: self._hand.change(leave=way))
        self.typed = c.entry("Plot", lambda text: self._hand.write(text))
        self._parts = look.column(
            self.tool,
            look.row(self.split, self.stay),
            look.row(self.target),
            look.row(self.volley, self.hold),
            look.row(self.capture, self.offal, self.cease, self.reset),
            look.row(self.tow, self.land, self.leave),
            look.row(self.typed),
            flex="none",
        )
        self.widget = look.column(look.row(self.ship, self.undo), self.words, self._parts, flex="none")

    def draw(self) -> None:
        sitting = self._sitting()
        hand, ships = sitting.hand, sitting.commanded
        offer(
            self.ship, [("", None), *((name(c, sitting.viewer), c.ship.id) for c in ships)], sitting.selected
        )
        self.undo.disabled = not (sitting.draft and sitting.draft.can_undo)
        self.tool.value = sitting.tool
        shown(self._parts, hand)
        if hand is None:
            self.words.value = look.note(
                _HINT if sitting.draft else "Go back along the timeline to see a turn."
            )
            return
        self.words.value = describe(hand)
        self.reset.disabled = not (sitting.may_change and hand.draft.is_replotted(hand.ship.id))
        move = '45° 2.5"' if hand.board.layout.game is Game.TABLE else "N5 NE2"
        self.typed.placeholder = f"or type: plot {move}; guns 6"
        self.typed.disabled = not sitting.may_change
        self._draw_plot(hand, sitting.may_change and hand.may_plot)
        self._draw_aim(hand, sitting.may_change and hand.may_aim)

    def _draw_plot(self, hand: PlotEditor, enabled: bool) -> None:
        ship, plot = hand.ship, hand.plot
        splits = [
            (f"{counted(n, 'gun')}, {ship.working_factor - n} defence", n) for n in range(ship.guns + 1)
        ]
        offer(self.split, splits, plot.guns, enabled)
        self.stay.disabled = self.offal.disabled = not enabled
        self.offal.value = bool(plot.lay_offal)
        shown(self.offal, ship.design.kind is Kind.DEFECATOR)
        friends = (c.ship for c in hand.draft.ships.values() if c.ship.side is ship.side and c.ship != ship)
        tows = [(f"#{number}", number) for number in sorted(s.number for s in friends if not s.speed)]
        offer(self.tow, [("no", 0), *tows], ship.towing if plot.tow is None else plot.tow, enabled)
        landings = [("no", None), ("yes", 0), *((f"{n} GU", n) for n in range(1, ship.goodies + 1))]
        landings += [("take off", _TAKE_OFF)] * hand.combatant.landed
        offer(self.land, landings, _TAKE_OFF if plot.take_off else plot.land_gu, enabled)
        ways = list(Direction) if hand.board.layout.game is Game.SQUARES else filter(None, [hand.way_out])
        offer(self.leave, [("no", None), *((way, way) for way in ways)], hand.given.leave, enabled)
        for menu, needed in (
            (self.tow, tows),
            (self.land, hand.board.layout.stars or hand.board.layout.planets),
        ):
            shown(menu, needed)
        shown(self.leave, len(self.leave.options) > 1)

    def _draw_aim(self, hand: PlotEditor, enabled: bool) -> None:
        target, plot = self._sitting().aimed_at(hand), hand.plot
        enemies = hand.enemies()[:MOST_TARGETS]
        enemies += [target] if target and target not in enemies else []
        choices = [(f"{name(c, hand.viewer)}, {forecast.range_to(hand, c)}", c.ship.id) for c in enemies]
        offer(self.target, choices, target and target.ship.id)
        contact = hand.contact(target) if target else None
        aimed = target is not None and hand.firing_phase is Phase.MOVE
        volleys = forecast.volley_choices(hand, target) if target and aimed else [("after the move", 0)]
        guns = sum(volley.guns or 0 for volley in plot.fire or () if volley.contact == contact)
        offer(self.volley, volleys, guns, enabled and aimed)
        self.hold.value, self.capture.value = contact in (plot.hold or ()), bool(plot.capture)
        self.hold.disabled = self.capture.disabled = self.cease.disabled = not (enabled and aimed)

    @property
    def _hand(self) -> PlotEditor:
        return self._sitting().holding()

    def _at_target(self, order: Callable[..., None], choice: int) -> None:
        sitting, hand = self._sitting(), self._hand
        if target := sitting.aimed_at(hand):
            order(hand, target, choice)
            sitting.target = target.ship.id

    def _land(self, choice: int | None) -> None:
        hand, leaving = self._hand, choice == _TAKE_OFF
        stays_down = False if hand.combatant.landed else None
        hand.change(land_gu=None if leaving else choice, take_off=leaving or stays_down)

    def _undo(self) -> None:
        if draft := self._sitting().draft:
            draft.undo()


def describe(hand: PlotEditor) -> Markup:
    """The ship's plot, whose it is, what the rules cut from it, and the guidelines behind it."""
    draft, ship, game = hand.draft, hand.ship, hand.board.layout.game
    whose = (
        "Changed here"
        if draft.is_replotted(ship.id)
        else "Proposed"
        if hand.given == Plot()
        else "As ordered"
    )
    reach = f", range {hand.board.range_text(hand.gun_range)}" if hand.gun_range else ""
    faults = [f for f in draft.faults(ship.id, hand.viewer) if hand.viewer is None or f.phase is Phase.PLOT]
    guidelines = hand.combatant.guidelines
    lines = [
        Markup("<div><b>{}:</b> {}</div>").format(whose, say(_in_brief(hand.plot), game)),
        *(Markup('<div class="sc-bad">{}</div>').format(with_rule(f.text, f.rule)) for f in faults),
        look.note(_contact_key(hand)),
        look.note(f"Factor {ship.factor}, speed {ship.speed}, {counted(ship.beams, 'beam')}{reach}."),
        look.note(f"Guidelines: {say(guidelines)}" if guidelines != Guidelines() else ""),
    ]
    return Markup().join(lines)


def _contact_key(hand: PlotEditor) -> str:
    """A plot names enemies as its side does, and the referee's board names them by their own numbers."""
    named = {*(volley.contact for volley in hand.plot.fire or ()), *(hand.plot.hold or ())}
    enemies = ((hand.contact(c), c.ship) for c in hand.enemies()) if hand.viewer is None else ()
    return " ".join(
        f"Contact {n} is {s.side} #{s.number}." for n, s in enemies if n in named and n != s.number
    )


def _in_brief(plot: Plot) -> Plot:
    """Without the things that the ship does not do."""
    idle = ("hold", "swings", "capture", "lay_offal", "take_off")
    return structs.replace(plot, **{part: getattr(plot, part) or None for part in idle})
