"""The odds notebook's panel."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import ipywidgets
from markupsafe import Markup
from traitlets import TraitError

from workbench.rules.damage import Damage, damaged
from workbench.rules.house import HouseRules
from workbench.rules.odds import ZeroDefence
from workbench.rules.ships import SHIP_TYPES, Ship, ShipType
from workbench.rules.sides import Side
from workbench.tactics.chances import chances
from workbench.ui.desk.style import style
from workbench.ui.framework import look
from workbench.ui.framework.controls import Controls, offer
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.panel import Panel
from workbench.ui.odds import tables
from workbench.ui.odds.fleets import FleetOdds

PAGES = ("One attack", "Best split", "Two fleets")
MOST_GUNS = 1000
_NO_DEFENCE = (("counts as ½", "half"), ("is 10:1", "top"))
_DUEL = (
    "One turn of a duel, both in range. The best split gains the most factor on average (rules 10.2, 10.3)."
)


class ShipPicker:
    """A type, and the factor and speed that damage has left it."""

    def __init__(self, label: str, type_name: str) -> None:
        self.type = _menu(label, sorted(SHIP_TYPES), "240px", value=type_name)
        self.factor, self.speed = _menu("Factor", (), "105px"), _menu("Speed", (), "105px")
        self.inputs = {label: self.type, f"{label} factor": self.factor, f"{label} speed": self.speed}
        self._design: ShipType | None = None
        self.fit()

    @property
    def ship(self) -> Ship:
        new = Ship.new(Side.PHROG, 1, SHIP_TYPES[self.type.value])
        return damaged(new, Damage(new.factor - self.factor.value, new.speed - self.speed.value))

    def fit(self) -> None:
        """A type that has just been chosen is undamaged."""
        design = SHIP_TYPES[self.type.value]
        if design is not self._design:
            self._design = design
            for menu, most in ((self.factor, design.factor), (self.speed, design.speed)):
                offer(menu, [(str(n), n) for n in range(most + 1)], most)


class OddsPanel(Panel):
    def __init__(self, folder: WorkFolder | None = None) -> None:
        super().__init__("odds", "Odds", folder)
        self.controls = Controls(self, self._draw)
        self.page = ipywidgets.ToggleButtons(options=PAGES)
        self.no_defence = _menu("No defence at all", _NO_DEFENCE, "230px")
        self.guns, self.defence = _number("Guns", 6), _number("Defence", 4)
        self.spare = ipywidgets.Checkbox(description="Stop at a hulk", indent=False, layout={"width": "auto"})
        self.target = ShipPicker("Target", "Czar")
        self.mine, self.his = ShipPicker("Your ship", "Shark"), ShipPicker("His ship", "Czar")
        self.fleets = FleetOdds(self.controls, lambda: HouseRules(zero_defence=self._zero_defence))
        self.summary = ipywidgets.HTML()
        self.results = [ipywidgets.HTML(layout={"flex": "1 1 0"}) for _ in range(3)]
        self._inputs = self._gather_inputs()
        self._recall(self.place)
        for widget in self._inputs.values():
            self.controls.watch(widget, lambda _: None)
        self._page = look.column(flex="1 1 0")
        self._pages = self._lay_out()
        self.show(look.column(style(), look.row(self.page, self.no_defence), self._page).add_class("sc-desk"))
        self.controls.redraw()

    @property
    def _zero_defence(self) -> ZeroDefence:
        return "top" if self.no_defence.value == "top" else "half"

    def _gather_inputs(self) -> dict[str, Any]:
        own = {"page": self.page, "no defence": self.no_defence, "guns": self.guns, "defence": self.defence}
        pickers = self.target.inputs | self.mine.inputs | self.his.inputs
        return own | {"spare": self.spare} | pickers | self.fleets.inputs

    def _recall(self, place: Mapping[str, Any]) -> None:
        for key, widget in self._inputs.items():
            with suppress(TraitError, KeyError):
                widget.value = place[key]
            self._fit_ships()

    def _fit_ships(self) -> None:
        for picker in (self.target, self.mine, self.his):
            picker.fit()

    def _lay_out(self) -> dict[str, list[ipywidgets.Widget]]:
        attack = look.row(self.guns, self.defence, *self.target.inputs.values(), self.spare).add_class(
            "sc-wrap"
        )
        duel = look.row(*self.mine.inputs.values(), *self.his.inputs.values()).add_class("sc-wrap")
        results = look.fill(*(result.add_class("sc-pane") for result in self.results), min_height="200px")
        pages = [attack, self.summary, results], [duel, self.summary, results], [self.fleets.widget]
        return dict(zip(PAGES, pages, strict=True))

    def _draw(self) -> None:
        self._fit_ships()
        self._page.children = self._pages[self.page.value]
        self.fleets.draw()
        if self.page.value != PAGES[2]:
            summary, shown = self._attack() if self.page.value == PAGES[0] else self._duel()
            self.summary.value = Markup("<p>{}</p>").format(summary)
            for place, result in enumerate(self.results):
                result.value = shown[place] if place < len(shown) else ""
                result.layout.display = None if result.value else "none"
        self.remember(**{key: widget.value for key, widget in self._inputs.items()})

    def _attack(self) -> tuple[str, list[Markup]]:
        guns, defence, target = self.guns.value, self.defence.value, self.target.ship
        result = chances(guns, defence, target, self._zero_defence, self.spare.value)
        return tables.attack_summary(guns, defence, target, result), [
            tables.distribution("Hits", result.hits),
            tables.distribution("Factor lost", result.factor_lost),
            tables.distribution("Speed lost", result.speed_lost),
        ]

    def _duel(self) -> tuple[str, list[Markup]]:
        duel = self.mine.ship, self.his.ship, self._zero_defence
        return _DUEL, [tables.best_split_table(*duel), tables.advantage_table(*duel)]


def _menu(label: str, options: object, width: str, **value: str) -> ipywidgets.Dropdown:
    return ipywidgets.Dropdown(description=label, options=options, layout={"width": width}, **value)


def _number(label: str, value: int) -> ipywidgets.BoundedIntText:
    return ipywidgets.BoundedIntText(
        value, min=0, max=MOST_GUNS, description=label, continuous_update=True, layout={"width": "130px"}
    )
