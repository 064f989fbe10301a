"""The practice notebook: a game against the computer admiral, played on the page that a player is mailed."""

import ipywidgets

from workbench.errors import Illegal, Refusal
from workbench.post.captions import weeks_text
from workbench.post.report.client.order_data import PageUse
from workbench.rules.sides import PLAYERS
from workbench.ui.framework import look
from workbench.ui.framework.controls import offer, shown
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.model_panel import ModelPanel, bar, gap, pane, typescript
from workbench.ui.practice.game import PracticeGame, PracticeSettings, described, games
from workbench.ui.practice.report_frame import ReportFrame
from workbench.ui.week.orders_page import temperament_menu

_ABOUT = (
    "You command one side in a new galaxy, and the computer admiral commands the other. "
    "Each of you sees only what his own side knows. "
    "The game is kept apart from the campaigns that you referee."
)
_HOW = "Give your orders under Chart and orders, and play the mailing. The report has the prices and a guide."


class PracticePanel(ModelPanel):
    def __init__(self, folder: WorkFolder | None = None) -> None:
        super().__init__("practice", "Practice", folder)

    def enter(self) -> None:
        self.game: PracticeGame | None = None
        self._earlier_report: int | None = None
        self._shows_receipt = False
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
        settings = PracticeSettings(self.side.value, self.enemy.value, self.weeks.value)
        with self.progress("Laying out a galaxy…"):
            self._play_on(PracticeGame.begin(self.folder, settings))
        self.say(_HOW)

    def resume(self, name: str) -> None:
        self._play_on(PracticeGame(self.folder, name))

    def suggest(self) -> None:
        with self.progress("Your own staff is writing orders…"):
            self.playing.box.write_by_computer(self.staff.value)
        self.say("Your staff's orders are under Chart and orders. Change them, or play the mailing.")

    def check_orders(self) -> None:
        self.playing.box.check()
        self._shows_receipt = True

    def play_mailing(self) -> None:
        game, first = self.playing, self.playing.view.week
        if not game.is_interrupted:
            self.check_orders()
        with self.progress("Playing…") as progress:
            game.play(progress)
        self._play_on(game)
        played = weeks_text(min(first, game.view.week - 1), game.view.week - 1)
        self.say(
            f"{game.view.outcome}." if game.view.outcome else f"Played {played}. Here is your report.", "done"
        )

    def undo(self) -> None:
        self.playing.undo()
        self._play_on(self.playing)
        mailing = self.playing.view.mailing + 1
        self.say(f"Mailing {mailing} is taken back, and your orders for it are here again.", "done")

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
        offer(self.earlier, [(described(self.folder, name), name) for name in earlier], self.earlier.value)
        shown(self._going_on, earlier)
        self.retitle("Against the computer")
        self.show(self._lobby)

    def _play_on(self, game: PracticeGame | None) -> None:
        self.game, self._earlier_report, self._shows_receipt = game, None, False
        self.remember(game=game and game.name)

    def _take_draft(self, text: str) -> None:
        if self.game and self.game.box.is_open:
            self.game.box.type(text)
            self.controls.redraw()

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
            width="680px",
            margin="80px auto",
        ).add_class("sc-form")

    def _lay_table(self) -> None:
        button = self.controls.button
        self.reports = self.controls.menu(
            "Report", lambda mailing: setattr(self, "_earlier_report", mailing), width="190px"
        )
        self.frame = ReportFrame(self.guard(self._take_draft, "typing"))
        self.staff = temperament_menu()
        self.suggesting = button("Suggest orders", self.suggest, "The admiral's, from your own view")
        self.put_back = button("Earlier text", lambda: self.playing.box.put_back())
        self.check = button("Check", self.check_orders, "The receipt that a referee would send")
        self.play = button("Play the mailing", self.play_mailing, primary=True)
        self.chronicle = button("Write the chronicle", self.write_chronicle, primary=True)
        self.undoing = button("Undo mailing", self.undo, "Takes back the last mailing")
        other = button("Another game", lambda: self._play_on(None), "This one is kept")
        self._ordering = [self.suggesting, self.staff, self.put_back, self.check, self.play]
        self._bar = bar(self.reports, gap(), *self._ordering, self.chronicle, self.undoing, other)
        self.receipt = pane()
        hide = button("Close", lambda: setattr(self, "_shows_receipt", False))
        self._receipt_row = look.row(
            self.receipt, hide, flex="0 0 35%", min_height="0", align_items="stretch"
        )
        self._page = look.fill(look.column(self.frame, self._receipt_row, flex="1 1 0"))

    def _draw_game(self, game: PracticeGame) -> None:
        view, box = game.view, game.box
        self.retitle(game.title)
        mailings = [(f"Mailing {mailing}", mailing) for mailing in reversed(range(view.mailing + 1))]
        offer(self.reports, mailings, self._earlier_report)
        is_latest = self.reports.value == view.mailing
        is_open = is_latest and box.is_open
        self.frame.show(
            game.report(self.reports.value), PageUse.PRACTICE if is_open else PageUse.READING, box.text
        )
        for control in self._ordering:
            control.disabled = not is_open
        self.put_back.disabled = not (is_open and box.can_put_back)
        self.play.disabled, self.undoing.disabled = not is_latest, not (is_latest and view.week > 1)
        shown(self.play, game.is_interrupted or not view.outcome)
        shown(self.chronicle, view.outcome and not game.is_interrupted)
        shown(self._receipt_row, self._shows_receipt and is_open)
        receipt = box.filing.receipt if box.filing else "\n".join(map(str, box.errors))
        self.receipt.value = typescript(receipt if box.is_checked else f"{box.verdict}\n\n{receipt}")
        self.show(self._bar, self._page)
