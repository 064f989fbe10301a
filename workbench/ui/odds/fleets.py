"""Two fleets over many fights: the rates at which each wins and takes prizes, with their intervals."""

from collections.abc import Callable
from typing import Any

import ipywidgets
import msgspec
from bokeh.models import ColumnDataSource, FactorRange, NumeralTickFormatter, Range1d
from bokeh.plotting import figure

from workbench.battle.entry import check_size
from workbench.battle.standalone.trials import MOST_FIGHTS, Rate, Squadron, Trials, trials_so_far
from workbench.errors import Unreadable
from workbench.orders.gazetteer import Gazetteer
from workbench.orders.parser import parse
from workbench.orders.sheet import Build
from workbench.post.drawing.colours import SIDE_COLOURS
from workbench.rules.counting import counted
from workbench.rules.house import HouseRules
from workbench.rules.money import mt_text
from workbench.rules.ships import SHIP_TYPES, ShipType
from workbench.rules.sides import PLAYERS, Side
from workbench.space.layout import Game
from workbench.ui.desk.model.guidelines import read_guidelines
from workbench.ui.framework import look
from workbench.ui.framework.controls import Controls
from workbench.ui.framework.stopping import Stopped
from workbench.ui.shipyard.catalogue import check_for_sale
from workbench.ui.shipyard.terms import GAMES

_KEPT = "odds-trial.json"
_COLUMNS = ("name", "share", "low", "high", "colour")
_NAMES = ("Phrog wins", "Tode wins", "Draw", "Phrog takes a prize", "Tode takes a prize")
_COLOURS = (
    *(SIDE_COLOURS[side].fill for side in PLAYERS),
    "#b8c1ca",
    *(SIDE_COLOURS[side].fill for side in PLAYERS),
)


class _Fought(msgspec.Struct):
    """The last trial. It may have taken an hour, so it outlives the page."""

    terms: str
    trials: Trials
    costs: str


def read_designs(text: str) -> tuple[ShipType, ...]:
    """`2 Shark, 3 Moa`, as in an order to build them."""
    reading = parse(f"build {text}", Gazetteer())
    if reading.errors:
        raise Unreadable(f"{text}\n{reading.errors[0].message}")
    order = reading.sheet.lines[0].order
    if not isinstance(order, Build):
        raise Unreadable(f'"{text}" is not a list of ships, such as: 2 Shark, 3 Moa')
    check_size(sum(count for count, _ in order.ships))
    return tuple(SHIP_TYPES[name] for count, name in order.ships for _ in range(count))


def rates(trials: Trials) -> dict[str, Rate]:
    found = (
        *(trials.wins[side] for side in PLAYERS),
        trials.draws,
        *(trials.captures[side] for side in PLAYERS),
    )
    return dict(zip(_NAMES, found, strict=True))


class FleetOdds:
    def __init__(self, controls: Controls, house: Callable[[], HouseRules]) -> None:
        self._panel, self._house = controls.panel, house
        self.ships = {
            side: _box(f"{side}'s ships", ships)
            for side, ships in zip(PLAYERS, ("Shark", "Czar"), strict=True)
        }
        self.guidelines = {
            side: _box(f"{side}'s guidelines", "", "keep range 40, capture") for side in PLAYERS
        }
        self.game = ipywidgets.Dropdown(
            description="Game", options=[(text, game) for game, text in GAMES.items()]
        )
        self.fights = ipywidgets.BoundedIntText(100, min=1, max=MOST_FIGHTS, description="Fights")
        self.fights.add_class("sc-presses-primary")
        self.table = ipywidgets.HTML()
        self._fought = self._recall()
        self._source = ColumnDataSource({column: [] for column in _COLUMNS}, name="rates")
        self.inputs = {
            "game": self.game,
            "fights": self.fights,
            **{box.description: box for box in (*self.ships.values(), *self.guidelines.values())},
        }
        self.table.layout = {"flex": "0 0 420px"}
        for box in (*self.ships.values(), *self.guidelines.values()):
            controls.on_enter(box, self.fight)
        self.start = controls.button("Fight", self.fight, primary=True)
        plot = self._panel.plot(self._figure())
        plot.layout = {"flex": "1 1 0", "min_width": "0"}
        self.widget = look.column(
            *(look.row(self.ships[side], self.guidelines[side]) for side in PLAYERS),
            look.row(self.game, self.fights, self.start),
            look.row(plot, self.table, align_items="flex-start"),
        )

    def fight(self) -> None:
        """A trial that is stopped keeps the fights that it has had."""
        game, terms, wanted = Game(self.game.value), self._terms, self.fights.value
        squadrons = {side: self._squadron(side, game) for side in PLAYERS}
        costs = " ".join(f"{side}'s fleet costs {self._cost(squadrons[side])}." for side in PLAYERS)
        first, second = squadrons.values()
        try:
            with self._panel.stoppable("Fighting…") as progress:
                for trials in trials_so_far(first, second, wanted, game, self._house()):
                    self._fought = _Fought(terms, trials, costs)
                    progress(trials.draws.fights, wanted)
        except Stopped:
            self._panel.say(
                f"Stopped. These are the figures of {trials.draws.fights:,} of the {wanted:,} fights."
            )
        self._panel.folder.keep(_KEPT, msgspec.json.encode(self._fought))

    def draw(self) -> None:
        """Figures are shown only under the fleets and terms that they are for."""
        bars: list[tuple[object, ...]] = []
        self.table.value = look.note(
            "Press Fight. The tactics fight for both sides, which change ends each time."
        )
        if self._fought and self._fought.terms == self._terms:
            trials, costs = self._fought.trials, self._fought.costs
            found = rates(trials)
            bars = [
                (name, rate.share, *rate.interval, colour)
                for (name, rate), colour in zip(found.items(), _COLOURS, strict=True)
            ]
            self.table.value = look.table(
                ("", f"Of {counted(trials.draws.fights, 'fight')}", "Rate (95% interval)"),
                ((name, f"{rate.count:,}", str(rate)) for name, rate in found.items()),
            ) + look.note(f"A fight lasted {trials.mean_turns:.1f} turns on average. {costs}")
        columns = {column: [bar[n] for bar in bars] for n, column in enumerate(_COLUMNS)}
        if columns != dict(self._source.data):
            self._source.data = dict(columns)

    @property
    def _terms(self) -> str:
        boxes = (*self.ships.values(), *self.guidelines.values())
        terms = self.game.value, self._house(), [box.value.split() for box in boxes]
        return msgspec.json.encode(terms).decode()

    def _recall(self) -> _Fought | None:
        try:
            return msgspec.json.decode(self._panel.folder.read(_KEPT) or b"", type=_Fought)
        except msgspec.DecodeError:
            return None

    def _squadron(self, side: Side, game: Game) -> Squadron:
        designs = read_designs(self.ships[side].value)
        check_for_sale(designs, game)
        return Squadron(designs, read_guidelines(self.guidelines[side].value, game))

    def _cost(self, squadron: Squadron) -> str:
        return mt_text(sum(self._house().price(design.name) for design in squadron.designs))

    def _figure(self) -> figure:
        plot: Any = figure(
            name="rates",
            y_range=FactorRange(factors=list(reversed(_NAMES))),
            x_range=Range1d(start=0, end=1),
            sizing_mode="stretch_width",
            height=320,
        )
        plot.update(toolbar_location=None, tools=[], min_border_right=24)
        plot.hbar(
            y="name", right="share", height=0.6, fill_color="colour", line_color=look.INK, source=self._source
        )
        plot.segment("low", "name", "high", "name", color=look.INK, line_width=2, source=self._source)
        for end in ("low", "high"):
            plot.scatter(
                end, "name", marker="dash", angle=1.5708, size=12, color=look.INK, source=self._source
            )
        plot.xaxis.update(
            formatter=NumeralTickFormatter(format="0%"), axis_label="Share of fights, with its 95% interval"
        )
        plot.ygrid.visible = False
        drawn: figure = plot
        return drawn


def _box(label: str, text: str, example: str = "2 Shark, 3 Moa") -> ipywidgets.Text:
    layout, style = {"flex": "1 1 0", "width": "auto"}, {"description_width": "120px"}
    return ipywidgets.Text(text, description=label, placeholder=example, layout=layout, style=style)
