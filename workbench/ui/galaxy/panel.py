"""The galaxy editor: a thin panel over a GalaxyStore."""

from contextlib import suppress
from typing import Annotated

import ipywidgets
import msgspec
from markupsafe import Markup

from workbench.errors import Illegal
from workbench.galaxy import star_edits
from workbench.galaxy.checks import Check, checklist
from workbench.galaxy.generate import generate, reshuffle
from workbench.galaxy.lookup import find_square
from workbench.galaxy.map import Galaxy
from workbench.rules.dice import Dice, new_secret
from workbench.rules.sides import PLAYERS, Side
from workbench.space.squares import Square, square_text
from workbench.ui.chart.layers import describe
from workbench.ui.chart.star_chart import StarChart, legend_html
from workbench.ui.framework import look
from workbench.ui.framework.bokeh_widget import Point
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.panel import Panel
from workbench.ui.galaxy.keep_buttons import KeepButtons
from workbench.ui.galaxy.store import GalaxyStore
from workbench.ui.galaxy.tools import TOOLS, Click, LookTool

_REFEREE = "Referee"
_WINDOW = "galaxy-window.json"
_Positive = Annotated[float, msgspec.Meta(gt=0)]


class GalaxyEditor(Panel):
    def __init__(self, folder: WorkFolder | None = None) -> None:
        super().__init__("galaxy", "Galaxy", folder)
        self.guard(self._open)()

    def _open(self) -> None:
        self.store = GalaxyStore(self.folder)
        self.draft = self.store.draft
        self.keeping = KeepButtons(self, self.store, self._changed)
        self.view = self.draft.view()
        self.selected: Square | None = None
        self._viewer: Side | None = None
        self.checks: list[Check] = []
        self.chart = StarChart(self.plot, self.view)
        self.chart.widget.on_tap(self.click)
        self.chart.widget.on_drag(self.drag)
        self.chart.widget.on_zoom(self._keep_window)
        self.tools = {tool.name: tool(self) for tool in TOOLS}
        self._checklist = ipywidgets.HTML()
        side = look.column(self._checklist, flex="0 1 340px", min_width="200px", overflow="auto")
        self.chart.widget.layout.min_width = "380px"
        self.show(look.fill(self.chart.widget, self._controls(), side))
        self._return_to(self.place)

    @property
    def galaxy(self) -> Galaxy:
        return self.draft.galaxy

    @property
    def tool(self) -> LookTool:
        return self.tools[self.tool_choice.value]

    def click(self, x: float, y: float) -> None:
        self._check_may_edit(self.tool.edits)
        self.tool.click(Click.on(self.chart, (x, y)))

    def click_typed(self) -> None:
        """A typed square is exact, however near a star it is."""
        if self.place_box.value.strip():
            self._check_may_edit(self.tool.edits)
            at = find_square(self.view, self.place_box.value)
            self.tool.click(Click(at, at if at in self.galaxy.numbers else None))
            self.place_box.value = ""

    def drag(self, points: list[Point]) -> None:
        self._check_may_edit(self.tool.edits)
        self.tool.drag(points)

    def change(self, galaxy: Galaxy, told: str, select: Square | None = None) -> None:
        """Makes one step that can be undone."""
        self.draft.change(galaxy)
        self._changed(told, select)

    def generate(self) -> None:
        self.say("Generating…")
        self.change(generate(Dice(new_secret())), "Generated a galaxy. Undo brings back the last one.")

    def reshuffle(self) -> None:
        self.say("Reshuffling…")
        told = "Drew the names, homes and secret zones afresh. The stars' squares are as they were."
        self.change(reshuffle(self.galaxy, Dice(new_secret())), told)

    def clear(self) -> None:
        self.change(Galaxy(()), "The chart is blank. Undo brings back the last galaxy.")

    def undo(self) -> None:
        self.draft.undo()
        self._changed("Undone.")

    def redo(self) -> None:
        self.draft.redo()
        self._changed("Redone.")

    def find(self, words: str) -> None:
        if words.strip():
            at = find_square(self.view, words)
            self.chart.look_at(*at)
            self.select(at)
            self.chart.mark([at])
            stars = (describe(star) for star in self.view.stars if star.at == at)
            self.say(next(stars, f"There is no star at {square_text(at)}."))
            self._keep_window()

    def select(self, at: Square | None) -> None:
        star = next((star for star in self.view.stars if star.at == at), None)
        self.selected = star.at if star else None
        self.chart.mark([star.at] if star else [])
        self._about.value = look.note(describe(star) if star else "No star is chosen.")
        self.star_name.value, self.suns.value = (star.name or "", star.suns) if star else ("", 1)
        self.star_name.disabled = self.suns.disabled = not star or self.view.side is not None

    def catch_up(self) -> None:
        self.open_again_if_behind(self.store.campaign if hasattr(self, "store") else None)

    def reload(self) -> None:
        self.store.reload()
        self._redraw()
        self.say("Reloaded the campaign. Your changes are still here, and can be saved now.")

    def _changed(self, told: str, select: Square | None = None) -> None:
        for tool in self.tools.values():
            tool.first = None
        self.selected = select
        try:
            self._redraw(told)
        finally:
            self.store.keep_draft()

    def _redraw(self, told: str | None = None) -> None:
        """The chart goes first, so that the referee does not wait for the checklist."""
        self._draw_chart()
        if told:
            self.say(told)
        self.select(self.selected)
        self._undo.disabled, self._redo.disabled = not self.draft.past, not self.draft.future
        self.retitle(self.store.standing)
        self.keeping.draw()
        self.tool.refresh()
        self.checks = checklist(self.galaxy)
        self._checklist.value = _hidden(self.view.side) if self.view.side else _listed(self.checks)

    def _draw_chart(self) -> None:
        if not all(self.galaxy.home(side) for side in PLAYERS):
            self._viewer = None
            self.viewer.value = _REFEREE
        self.view = self.store.view_for(self._viewer) if self._viewer else self.draft.view()
        with self.chart.widget.batch():
            self.chart.show(self.view)
            self.chart.grab_stars(self.tool.drags_stars)
            self.chart.mark([self.selected] if self.selected in self.galaxy.numbers else [])

    def _check_may_edit(self, edits: bool) -> None:
        if edits and self.view.side:
            raise Illegal(f"This is {self.view.side}'s view. Switch to the referee's to change the galaxy.")

    def _view_as(self, name: str) -> None:
        wanted = None if name == _REFEREE else Side(name)
        if wanted is self._viewer:
            return
        self._viewer, self.selected = wanted, None
        self.remember(viewer=name)
        self._redraw()
        if wanted and not self.view.side:
            raise Illegal("A player's view needs both homes on the chart. Add Phrog and Tode first.")
        self.say(f"This is exactly what {wanted} sees." if wanted else "")

    def _take_up(self, name: str) -> None:
        self.tool.first = None
        self.tool.refresh()
        self.chart.widget.pans = self.tool.pans
        self.chart.grab_stars(self.tool.drags_stars)
        self._hint.value = look.note(self.tool.hint)
        for tool in self.tools.values():
            tool.options.layout.display = None if tool is self.tool else "none"
        self.remember(tool=name)

    def _rename(self, name: str) -> None:
        if (at := self.selected) and not self.view.side:
            galaxy = star_edits.rename(self.galaxy, at, name)
            if galaxy != self.galaxy:
                self.change(galaxy, f"Renamed {self.galaxy.place(at).label} to {galaxy.place(at).label}.", at)

    def _set_suns(self, suns: int) -> None:
        star = self.galaxy.star_at(self.selected) if self.selected else None
        if star and star.suns != suns and not self.view.side:
            try:
                self.change(star_edits.set_suns(self.galaxy, star.at, suns), f"Suns: {suns}.", star.at)
            finally:
                self.select(star.at)

    def _controls(self) -> ipywidgets.Widget:
        self.viewer = self.watch(
            ipywidgets.ToggleButtons(options=[_REFEREE, *map(str, PLAYERS)]), self._view_as
        )
        self.tool_choice = self.watch(ipywidgets.ToggleButtons(options=list(self.tools)), self._take_up)
        self._undo, self._redo = self.button("Undo", self.undo), self.button("Redo", self.redo)
        self._hint = ipywidgets.HTML()
        options = look.column(
            self._hint, *(tool.options for tool in self.tools.values()), min_height="84px", flex="none"
        )
        return look.column(
            look.row(
                self.button("Generate", self.generate, tip="A new, fair galaxy"),
                self.button(
                    "Reshuffle", self.reshuffle, tip="The same sky, with new names, homes and secrets"
                ),
                self.button("Blank", self.clear),
                self._undo,
                self._redo,
            ),
            look.row(self.tool_choice),
            options,
            *self._star_controls(),
            look.row(look.heading("Seen by"), self.viewer, flex="none"),
            self.keeping.widget,
            flex="0 0 400px",
            overflow="hidden auto",
        )

    def _star_controls(self) -> list[ipywidgets.Widget]:
        def box(label: str, hint: str) -> ipywidgets.Text:
            layout = {"width": "auto", "flex": "1"}
            return ipywidgets.Text(
                description=label, placeholder=hint, continuous_update=False, layout=layout
            )

        self.search = self.on_enter(
            box("Find", "A name, number or square, then Enter"), lambda: self.find(self.search.value)
        )
        self.place_box = self.on_enter(box("Click at", "Or type the place: 26,20 or Rana"), self.click_typed)
        self.search.continuous_update = self.place_box.continuous_update = True
        self.star_name = self.watch(box("Name", "None"), self._rename)
        suns = ipywidgets.Dropdown(description="Suns", options=range(1, 10), layout={"width": "100px"})
        self.suns = self.watch(suns, self._set_suns)
        self._about = ipywidgets.HTML(layout={"min_height": "20px", "flex": "none"})
        return [
            look.row(self.place_box),
            look.row(self.search),
            self._about,
            look.row(self.star_name, self.suns),
        ]

    def _keep_window(self) -> None:
        """Where the referee was looking may be a home, so it is kept with the secrets."""
        self.folder.keep(_WINDOW, msgspec.json.encode(self.chart.window), self.store.home)

    def _return_to(self, place: dict[str, object]) -> None:
        with suppress(msgspec.DecodeError):
            window = self.folder.read(_WINDOW, self.store.home) or b""
            self.chart.look_at(*msgspec.json.decode(window, type=tuple[float, float, _Positive]))
        if place.get("tool") in list(self.tools):
            self.tool_choice.value = place["tool"]
        self._take_up(self.tool_choice.value)
        self._redraw()
        if place.get("viewer") in self.viewer.options:
            self.viewer.value = place["viewer"]
        self.say(*self.store.greeting)


def _listed(checks: list[Check]) -> Markup:
    marks = {True: Markup('<span class="sc-good">✔</span>'), False: Markup('<span class="sc-bad">✘</span>')}
    rows = [(marks[check.ok], check.rule, check.text) for check in checks]
    title = Markup('<h3 class="sc-heading">Checklist: {} of {} met</h3>')
    key = Markup("<p></p>") + legend_html(fleets=False)
    return title.format(sum(check.ok for check in checks), len(checks)) + look.table((), rows) + key


def _hidden(side: Side) -> Markup:
    return look.note(f"The checklist holds secrets, so it is hidden in {side}'s view.") + legend_html()
