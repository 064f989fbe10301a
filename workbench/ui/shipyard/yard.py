"""The shipyard's widgets: the board to place ships on, the table of types, and the fleet with its total."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets
from markupsafe import Markup

from workbench.battle.sight import view
from workbench.errors import Illegal
from workbench.filenames import file_stem, free_path
from workbench.files import MEGABYTE, read_bytes, write_file
from workbench.post.board.kit import board_kit
from workbench.rules.counting import counted
from workbench.rules.money import mt_text
from workbench.rules.ships import SHIP_TYPES, ShipType
from workbench.rules.sides import PLAYERS, Side
from workbench.space.squares import Direction
from workbench.ui.desk.board_plot import BoardPlot, whole_board
from workbench.ui.desk.model.scene import Scene
from workbench.ui.desk.pages import mission_text
from workbench.ui.desk.style import style
from workbench.ui.framework import look
from workbench.ui.framework.controls import Controls, offer, shown
from workbench.ui.shipyard.berths import own_end, typed_spot
from workbench.ui.shipyard.catalogue import WIDTHS, Column, catalogue, catalogue_line
from workbench.ui.shipyard.fleet_file import fleet_toml, read_fleet
from workbench.ui.shipyard.setup import BattleSetup
from workbench.ui.shipyard.terms import TermsRow

_HINT = "Choose a type, then press Buy or click the board. Drag a ship to move it."


class Yard:
    """Its owner's `controls` call `draw`."""

    def __init__(
        self, controls: Controls, setup: BattleSetup, begin: Callable[[], object], back: Callable[[], object]
    ) -> None:
        self.controls = c = controls
        self.panel, self.setup = controls.panel, setup
        self.order = Column.COST, True
        self._framed: object = None
        self._guidelines_shown: tuple[Side, str] | None = None
        click = c.act(lambda point, slack: setup.click(point, self.design, slack))
        self.board = BoardPlot(self.panel, "yard", click, c.act(setup.drag))
        self.begin = c.button("Begin", begin, "Go to the desk", primary=True)
        self.terms = TermsRow(c, setup, self.begin)
        self.back = c.button("To the desk", back, "Leave this set-up for later")
        actions = look.row(
            c.button("Print", self._print, "Board, counters and roster sheets, for a real table"),
            c.button("Save set-up", self._save_setup, "As a battle file, with both fleets"),
            self.back,
        )
        hint = ipywidgets.HTML(look.note(_HINT), layout={"flex": "none"})
        body = look.fill(
            look.column(self.board.widget, hint, flex="1 1 0"), self._types(), self._fleet(actions)
        )
        self.widget = look.column(style(), self.terms.widget, body).add_class("sc-desk")

    @property
    def design(self) -> ShipType:
        return SHIP_TYPES[self.types.value]

    def sort(self, by: Column) -> None:
        """Largest first, but names from A; a second click turns the order round."""
        self.order = by, not self.order[1] if by is self.order[0] else by is not Column.TYPE

    def load(self, name: str, data: bytes) -> None:
        self.setup.refit(self.setup.side, read_fleet(data, name))

    def _types(self) -> ipywidgets.Widget:
        self.sorters = {by: self.controls.button(by, partial(self.sort, by), "Sort by this") for by in Column}
        for by, button in self.sorters.items():
            button.layout.width = f"{WIDTHS[by]}ch"
        self.types = _listbox().add_class("sc-types")
        self.count = ipywidgets.Dropdown(
            description="How many", options=range(1, 21), layout={"width": "130px"}
        )
        self.buy = self.controls.button("Buy", self._buy)
        heads = look.row(*self.sorters.values()).add_class("sc-sorters")
        foot = look.row(self.buy, self.count)
        return look.column(heads, self.types, foot, width="462px", flex="none")

    def _fleet(self, actions: ipywidgets.Widget) -> ipywidgets.Widget:
        c, setup = self.controls, self.setup
        self.side = c.switch(setup.hand_to, [(side, side) for side in PLAYERS])
        self.undo = c.button("Undo", setup.undo)
        self.total = ipywidgets.HTML(layout={"flex": "none"})
        self.ships = c.watch(_listbox().add_class("sc-fleet"), lambda place: setattr(setup, "picked", place))
        self.sell = c.button("Sell", lambda: setup.sell(self.ships.value))
        self.place = c.entry("Place", lambda text: setup.put_down(typed_spot(setup.board, text)), "18,3")
        self.heading = c.menu("Heading", lambda way: setup.amend(self.ships.value, heading=way))
        self.guidelines = ipywidgets.Text(description="Guidelines", continuous_update=False)
        self.guidelines.placeholder, self.guidelines.layout.width = "close, guns 60%, capture", "auto"
        c.watch(self.guidelines, lambda text: setup.guide(setup.side, text))
        self.saved = c.menu("Load", lambda path: self.load(path.name, read_bytes(path, MEGABYTE)))
        self.name = ipywidgets.Text(
            placeholder="The fleet's name", layout={"flex": "1 1 0", "min_width": "0"}
        )
        self.save_fleet = c.button("Save fleet", self._save_fleet)
        c.on_enter(self.name, self._save_fleet)
        computer = c.button("Computer buys", lambda: setup.let_computer_buy(setup.side))
        return look.column(
            look.row(self.side, self.undo, justify_content="space-between"),
            self.total,
            self.ships,
            look.row(self.sell, self.place),
            look.row(self.heading),
            look.row(computer, c.button("Sell all", lambda: setup.refit(setup.side, []))),
            self.guidelines,
            look.row(self.name, self.save_fleet),
            look.row(self.saved, self.panel.upload("File", c.act(self.load), accept=".toml", limit=MEGABYTE)),
            actions,
            flex="0 0 280px",
        )

    def draw(self) -> None:
        setup, board, house = self.setup, self.setup.board, self.setup.keys.house_rules
        self.terms.draw()
        self._draw_board()
        lines = [(catalogue_line(d, board, house), d.name) for d in catalogue(board, house, *self.order)]
        offer(self.types, lines, self.types.value)
        for by, button in self.sorters.items():
            button.description = by + ("▾" if self.order[1] else "▴") * (by is self.order[0])
        self._draw_fleet()
        saved = (path for path in sorted(self._fleets.glob("*.toml")) if setup.may_list(path.name))
        offer(self.saved, [("", None), *((path.stem, path) for path in saved)], None)

    def _draw_board(self) -> None:
        setup = self.setup
        picked = None if setup.picked is None else setup.spot(setup.keys.ships[setup.picked])
        shows, zone = setup.view, own_end(setup.board, setup.side) if setup.short_game else ()
        scene = Scene(shows, selected=picked, zone=zone, handles=tuple(ship.at for ship in shows.counters))
        self.board.show(scene, whole_board(scene) if self._framed is not setup.game else None)
        self._framed = setup.game

    def _draw_fleet(self) -> None:
        setup, board, fleet = self.setup, self.setup.board, self.setup.fleet(self.setup.side)
        self.side.value, self.undo.disabled = setup.side, not setup.can_undo
        self.total.value = Markup('<div class="sc-headline">{}</div>').format(self.total_text)
        lines = [
            (f"#{n:<3}{ship.type:<17}{board.spot_text(setup.spot(ship))}".replace(" ", "\u00a0"), place)
            for n, (place, ship) in enumerate(fleet.items(), 1)
        ]
        offer(self.ships, lines, setup.picked)
        picked = fleet.get(-1 if setup.picked is None else setup.picked)
        if picked is None:
            self.ships.index = None
        ways = [(way.value, way.value) for way in Direction if board.degrees(way) is not None]
        offer(self.heading, [("at rest", None), *ways], picked and picked.heading, picked is not None)
        self.sell.disabled = picked is None
        shown(self.place, picked or self.place.value)
        # Only when they change, so that words which were refused stay there to be mended.
        if self._guidelines_shown != (guidelines := (setup.side, setup.guidelines(setup.side))):
            self._guidelines_shown, self.guidelines.value = guidelines, guidelines[1]
        shown(self.heading, picked and not setup.short_game)

    @property
    def total_text(self) -> str:
        setup = self.setup
        cost, ships = setup.cost(setup.side), counted(len(setup.fleet(setup.side)), "ship")
        spare = (setup.budget or 0) - cost
        left = "" if setup.budget is None else f"; {mt_text(abs(spare))} {'over' if spare < 0 else 'left'}"
        return f"{ships}, {mt_text(cost)}{left}"

    @property
    def _fleets(self) -> Path:
        return self.panel.folder.path / "fleets"

    def _buy(self) -> None:
        self.setup.buy(self.design, count=self.count.value)
        self.count.value = 1

    def _save_fleet(self) -> None:
        types = [ship.type for ship in self.setup.fleet(self.setup.side).values()]
        if not types:
            raise Illegal(f"{self.setup.side} has no ships to save.")
        path = self._fleets / f"{file_stem(self.name.value or self.setup.side)}.toml"

        def write() -> None:
            write_file(path, fleet_toml(types).encode())
            self.panel.say("Saved as", "done", self.panel.file_link(path, download=True))
            self.setup.note_saved_fleet(path.name)

        if path.exists():
            self.panel.confirm(
                f"There is already a {path.name}. Replace it?", self.controls.act(write), "Replace"
            )
        else:
            write()

    def _save_setup(self) -> None:
        path = self._export(".toml", self.setup.toml().encode())
        if self.setup.hides_a_fleet:
            self.panel.say(f"Saved as {path.name}. Files… at the desk opens it behind the curtain.", "done")
        else:
            self.panel.say("Both fleets are in", "done", self.panel.file_link(path, download=True))

    def _print(self) -> None:
        """Where the fleets are secret, each player prints his own."""
        setup = self.setup
        if setup.hides_a_fleet:
            data = board_kit(setup.view, f"{setup.side}'s fleet")
            path, told = self._export(f"-{setup.side}-kit.pdf", data), f"The board and {setup.side}'s fleet"
        else:
            scenario = setup.scenario()
            opening = view(scenario.battle, None)
            data = board_kit(opening, scenario.name, mission_text(opening))
            path, told = self._export("-kit.pdf", data), "Both fleets"
        self.panel.say(f"{told} are in", "done", self.panel.file_link(path))

    def _export(self, ending: str, data: bytes) -> Path:
        name = f"game-{self.setup.game.lower()}-{self.setup.keys.seed}{ending}"
        path = free_path(self.panel.folder.path / "battles" / name, data)
        write_file(path, data)
        return path


def _listbox() -> ipywidgets.Select:
    layout = {"flex": "1 1 0", "width": "auto", "min_height": "0"}
    return ipywidgets.Select(rows=12, layout=layout).add_class("sc-list")
