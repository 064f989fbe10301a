"""The practice notebook: one side's chart, report and orders, against the computer admiral."""

import ipywidgets

from workbench.errors import Illegal, Refusal
from workbench.post.captions import weeks_text
from workbench.rules.sides import PLAYERS, opponent
from workbench.ui.framework import look
from workbench.ui.framework.controls import offer, shown
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.model_panel import ModelPanel, bar, gap, report_frame, typescript
from workbench.ui.practice.game import PracticeGame, PracticeSettings, games
from workbench.ui.week.chart_pane import ChartPane
from workbench.ui.week.order_editor import OrderEditor
from workbench.ui.week.orders_page import temperament_menu

_SHOWS = [("Chart", "chart"), ("Report", "report"), ("Orders as understood", "receipt")]
_ABOUT = (
    "You command one side in a new galaxy, and the computer admiral commands the other. "
    "Each of you sees only what his own side knows. "
    "The game is kept apart from the campaigns that you referee."
)


class PracticePanel(ModelPanel):
    def __init__(self, folder: WorkFolder | None = None) -> None:
        super().__init__("practice", "Practice", folder)

    def enter(self) -> None:
        self.game: PracticeGame | None = None
        self.chart_pane: ChartPane | None = None
        self._lobby = self._lay_lobby()
        self._lay_table()
        try:
            if self.place.get("game") in games(self.folder):
                self.resume(self.place["game"])
        except Refusal as refusal:
            self.say(str(refusal), "refusal")
        self.controls.redraw()

    @property
    def playing(self) -> PracticeGame:
        if self.game is None:
            raise Illegal("Start a game first.")
        return self.game

    def start(self) -> None:
        with self.progress("Laying out a galaxy…"):
            self.game = PracticeGame.begin(
                self.folder, PracticeSettings(self.side.value, self.enemy.value, self.weeks.value)
            )
        self.remember(game=self.game.name, shows="chart")
        self.say("Write your orders in the box, and play the mailing. The report has the prices and a guide.")

    def resume(self, name: str) -> None:
        self.game = PracticeGame(self.folder, name)
        self.remember(game=name)

    def leave(self) -> None:
        self.game = None
        self.remember(game=None)

    def suggest(self) -> None:
        with self.progress("Your own staff is writing orders…"):
            self.playing.box.write_by_computer(self.staff.value)

    def play_mailing(self) -> None:
        game, first = self.playing, self.playing.view.week
        with self.progress("Playing…") as progress:
            game.play(progress)
        self.remember(shows="report")
        played = weeks_text(min(first, game.view.week - 1), game.view.week - 1)
        self.say(
            f"{game.view.outcome}." if game.view.outcome else f"Played {played}. Here is your report.", "done"
        )

    def write_chronicle(self) -> None:
        with self.progress("Writing the chronicle…") as progress:
            file = self.playing.chronicle(progress)
        self.say("The whole game, with both sides shown:", "done", self.file_link(file))

    def reload(self) -> None:
        self.resume(self.playing.name)
        self.controls.redraw()

    def draw(self) -> None:
        if self.game:
            self._draw_game(self.game)
            return
        earlier = games(self.folder)
        offer(
            self.earlier,
            [(name.replace("-", " ").capitalize(), name) for name in earlier],
            self.earlier.value,
        )
        shown(self._going_on, earlier)
        self.retitle("Against the computer")
        self.show(self._lobby)

    def _lay_lobby(self) -> ipywidgets.Widget:
        self.side = ipywidgets.Dropdown(description="Your side", options=[(side, side) for side in PLAYERS])
        self.enemy = temperament_menu("The admiral is")
        self.weeks = ipywidgets.BoundedIntText(8, min=1, max=32, description="Weeks a mailing")
        self.starting = self.controls.button("Start a game", self.start, primary=True)
        self.earlier = self.controls.menu("Earlier games", lambda _: None)
        self._going_on = bar(
            self.earlier, self.controls.button("Go on", lambda: self.resume(self.earlier.value))
        )
        return look.column(
            look.heading("A practice game"),
            ipywidgets.HTML(look.note(_ABOUT)),
            self.side,
            self.enemy,
            self.weeks,
            bar(gap(), self.starting),
            self._going_on,
            width="440px",
            margin="80px auto",
        ).add_class("sc-form")

    def _lay_table(self) -> None:
        controls = self.controls
        self.shows = controls.switch(lambda shows: self.remember(shows=shows))
        self.editor = OrderEditor(self, lambda: self.playing.box)
        self.staff = temperament_menu()
        self.suggesting = controls.button("Suggest orders", self.suggest, "The admiral's, from your own view")
        self.put_back = controls.button("Earlier text", lambda: self.playing.box.put_back())
        self.check = controls.button("Check", lambda: self.playing.box.check())
        self.play = controls.button("Play the mailing", self.play_mailing, primary=True)
        self.chronicle = controls.button("Write the chronicle", self.write_chronicle, primary=True)
        other = controls.button("Another game", self.leave, "This one is kept")
        self._bar = bar(self.shows, gap(), other)
        buttons = bar(
            self.suggesting, self.staff, self.put_back, gap(), self.check, self.play, self.chronicle
        )
        self._orders = look.column(self.editor.widget, buttons, flex="1 1 0")
        self._main_row = look.fill()

    def _draw_game(self, game: PracticeGame) -> None:
        view, box, terms = game.view, game.box, game.terms
        sides = f"you are {terms.side}, and {opponent(terms.side)} is {terms.temperament}"
        self.retitle(f"{view.campaign}, before week {view.week}: {sides}")
        self.chart_pane = self.chart_pane or ChartPane(self, view, share=1)
        self.editor.draw()
        offer(self.shows, _SHOWS, self.place.get("shows"))
        if self.shows.value == "chart":
            self.chart_pane.show_routes(box.routes or view)
        elif self.shows.value == "report":
            self.chart_pane.show_paper(report_frame(view))
        else:
            self.chart_pane.show_paper(typescript(box.filing.receipt if box.filing else box.verdict))
        for control in (self.suggesting, self.staff, self.check):
            control.disabled = not box.is_open
        self.put_back.disabled = not box.can_put_back
        shown(self.play, game.is_interrupted or not view.outcome)
        shown(self.chronicle, view.outcome and not game.is_interrupted)
        self._main_row.children = [self.chart_pane.widget, self._orders]
        self.show(self._bar, self._main_row)
