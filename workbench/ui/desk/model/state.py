"""What is on the desk: a turn, the phase that it has reached, whose view it is, and the selected ship."""

from collections.abc import Sequence
from math import dist

from workbench.battle.sight import sees, sides_in, view
from workbench.battle.state import Battle, Combatant
from workbench.errors import Illegal
from workbench.intel.battles import BattleView, Phase, TurnRecord
from workbench.rules.ships import ShipId
from workbench.rules.sides import Side
from workbench.space.board import Board, Point
from workbench.space.boards import board_for
from workbench.ui.desk.model.abilities import Tool, tools
from workbench.ui.desk.model.plot_editor import PlotEditor
from workbench.ui.desk.model.turn_draft import PHASES, TurnDraft

_ADVICE = {
    Phase.PLOT: "The arrows are the moves proposed. Drag a ship to change its move, or click it for more.",
    Phase.MOVE: "The dashed arrows are the shots proposed. Click a ship to change its targets and beams.",
}


class DeskState:
    """One turn. `FightState` adds the turns before and after."""

    def __init__(self, battle: Battle, draft: TurnDraft | None) -> None:
        self.viewer: Side | None = None
        self.selected: ShipId | None = None
        self.target: ShipId | None = None
        self._tool = Tool.MOVE
        self.zooms: dict[Side | None, str] = {}
        """How closely each viewer last chose to look."""
        self.lay_out(battle, draft)

    def lay_out(self, battle: Battle, draft: TurnDraft | None) -> None:
        """Puts a turn on the desk or, with no draft, a battle's last position."""
        self._start, self.draft, self.phase = battle, draft, Phase.PLOT

    @property
    def is_refereed(self) -> bool:
        """Whether the dice and every view are open to whoever sits here."""
        return True

    @property
    def is_secret(self) -> bool:
        """Whether the viewer shares the screen with an opponent."""
        return False

    @property
    def tools(self) -> list[Tool]:
        editor = self.editor
        return tools(editor) if editor and self.may_change else [Tool.SELECT]

    @property
    def tool(self) -> Tool:
        """The one last chosen, if the selected ship can use it in this phase."""
        usable = self.tools
        return self._tool if self._tool in usable else usable[0]

    @tool.setter
    def tool(self, tool: Tool) -> None:
        self._tool = tool

    @property
    def advice(self) -> str:
        """What to do next, while no ship is selected."""
        if self.draft is None:
            return "The battle is over. Go back with Turns fought to see any turn."
        if not self.may_change:
            return "This turn has been fought, and cannot be changed."
        return _ADVICE.get(self.phase, "Press Back to change a move or a target.")

    @property
    def may_change(self) -> bool:
        return self.draft is not None

    @property
    def battle(self) -> Battle:
        return self.draft.position(self.phase) if self.draft else self._start

    @property
    def view(self) -> BattleView:
        return view(self.battle, self.viewer)

    @property
    def board(self) -> Board:
        return board_for(self.battle.layout)

    @property
    def record(self) -> TurnRecord | None:
        """The viewer's record of the whole turn, of which only the phases reached may be shown."""
        return self.draft.turn.records.get(self.viewer) if self.draft else None

    @property
    def earlier(self) -> Sequence[TurnRecord]:
        """The viewer's records of the turns before."""
        return ()

    @property
    def sides(self) -> list[Side]:
        return sides_in(self._start)

    @property
    def headline(self) -> str:
        return f"Turn {self._start.turn + 1}: {self.phase}"

    @property
    def commanded(self) -> list[Combatant]:
        """The ships that the viewer may select."""
        ships = self.draft.ships if self.draft else {}
        return [ships[ship] for ship in sorted(ships) if self.viewer in (None, ship[0])]

    @property
    def editor(self) -> PlotEditor | None:
        ship = self.selected
        if self.draft and ship and ship in self.draft.ships and self.viewer in (None, ship[0]):
            return PlotEditor(self.draft, ship, self.viewer, self.phase)
        return None

    def editing(self) -> PlotEditor:
        """The editor, for a change."""
        if not self.may_change:
            raise Illegal("This turn has been played, and cannot be changed.")
        if self.editor is None:
            raise Illegal("Click a ship first.")
        return self.editor

    def aimed_at(self, editor: PlotEditor) -> Combatant | None:
        """The enemy last pointed at, or else the one that the ship fires at, or else the nearest."""
        enemies, fired = editor.enemies(), [volley.contact for volley in editor.plot.fire or ()]
        return min(
            enemies, key=lambda c: (c.ship.id != self.target, editor.contact(c) not in fired), default=None
        )

    def select(self, ship: ShipId | None) -> None:
        self.selected, self.target = ship, None

    def step_phase(self, steps: int) -> None:
        """Forwards or back, but not out of the turn."""
        self.phase = PHASES[max(0, min(PHASES.index(self.phase) + steps, len(PHASES) - 1))]

    def click(self, point: Point, slack: float = 0) -> None:
        """`slack` is how far from a ship's centre its counter reaches, if that is more than its true size."""
        editor, ship = self.editor, self._ship_at(point, slack)
        if ship and editor and self._is_step(editor, ship, point):
            ship = None
        tool = self.tool
        mine = ship is not None and self.viewer in (None, ship.ship.side)
        if ship and mine and (editor is None or _picks_up(tool, editor, ship)):
            self.select(None if editor and ship.ship.id == self.selected else ship.ship.id)
        elif editor:
            self._use(tool, self.editing(), point, ship)

    @property
    def draggable(self) -> list[Combatant]:
        if not (self.may_change and self.phase in (Phase.PLOT, Phase.MOVE)):
            return []
        commanded = {combatant.ship.id for combatant in self.commanded}
        return [combatant for combatant in self.battle.combatants if combatant.ship.id in commanded]

    def drag(self, start: Point, end: Point, slack: float = 0) -> None:
        """Selects the ship, and plots its move to there or, once the ships have moved, aims it there."""
        ship = self._ship_at(start, slack)
        if ship is None or ship not in self.draggable:
            return
        if ship.ship.id != self.selected:
            self.select(ship.ship.id)
        if self.phase is Phase.PLOT:
            self.editing().move_to(self.board.spot_at(end))
            return
        aims = [tool for tool in (self.tool, *self.tools) if tool in (Tool.FIRE, Tool.HOLD)]
        enemy = self._ship_at(end, slack)
        if not (aims and enemy and enemy.ship.side is not ship.ship.side):
            raise Illegal("The ships have moved. Drag to an enemy in reach, to aim at it (rule 9.1).")
        self._use(aims[0], self.editing(), end, enemy)

    def overwrite(self, label: str, faces: Sequence[int]) -> str | None:
        """Real dice from this roll on. Shows the gunfire, and returns the next roll's label."""
        if not (self.draft and self.is_refereed):
            raise Illegal("Only the referee can replace a roll, in a turn that is on the desk.")
        following = self.draft.overwrite(label, faces)
        self.phase = max(self.phase, Phase.FIRE, key=PHASES.index)
        return following

    def _use(self, tool: Tool, editor: PlotEditor, point: Point, ship: Combatant | None) -> None:
        spot = self.board.spot_at(point)
        if tool in (Tool.SELECT, Tool.MOVE, Tool.LEG):
            if self.phase is not Phase.PLOT:
                raise Illegal("The ships have moved. Go back to the plot to change a move (rule 9.1).")
            editor.move_to(spot, further=tool is Tool.LEG)
        elif tool is Tool.SWING and (held := self.aimed_at(editor)):
            editor.swing(held, ship.at if ship else spot)
        elif ship is None:
            raise Illegal(f"There is no enemy at {self.board.spot_text(spot)}. Click one to aim at it.")
        else:
            if tool is Tool.HOLD:
                editor.hold(ship, editor.contact(ship) not in (editor.plot.hold or ()))
            else:
                editor.fire_at(ship)
            self.target = ship.ship.id

    def _is_step(self, editor: PlotEditor, ship: Combatant, point: Point) -> bool:
        """A counter covers the spots next to its own, and these must still be there to click."""
        beside = not self.board.overlap(self.board.spot_at(point), ship.at)
        return beside and ship.ship.id == editor.ship.id and self.phase is Phase.PLOT

    def _ship_at(self, point: Point, slack: float) -> Combatant | None:
        board = self.board
        shown = [combatant for combatant in self.battle.combatants if sees(self.viewer, combatant)]
        nearest = min(shown, key=lambda c: dist(board.point(c.at), point), default=None)
        reach = max(slack, board.ship_radius)
        if nearest and (board.spot_at(point) == nearest.at or dist(board.point(nearest.at), point) <= reach):
            return nearest
        return None


def _picks_up(tool: Tool, editor: PlotEditor, ship: Combatant) -> bool:
    """Whether a click on this ship selects it, and is not an order to the selected one."""
    if tool in (Tool.FIRE, Tool.HOLD):
        return ship.ship.side is editor.ship.side
    return tool in (Tool.SELECT, Tool.MOVE)
