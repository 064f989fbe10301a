"""The page on which orders come in, are mended and are filed."""

from collections.abc import Callable
from functools import partial

import ipywidgets
from markupsafe import Markup

from workbench.advice.admiral import Temperament
from workbench.errors import Illegal
from workbench.ledger.folders import INBOX
from workbench.orders.limits import MESSAGE_BYTES
from workbench.rules.counting import counted
from workbench.rules.sides import PLAYERS, Side
from workbench.ui.framework import look, next_step
from workbench.ui.framework.controls import offer, shown
from workbench.ui.framework.model_panel import CampaignPanel, bar, gap, notices, typescript
from workbench.ui.week.chart_pane import ChartPane
from workbench.ui.week.order_box import OrderBox
from workbench.ui.week.order_editor import OrderEditor
from workbench.ui.week.order_inbox import OrderInbox


def temperament_menu(label: str = "") -> ipywidgets.Dropdown:
    choices = [(temperament.capitalize(), temperament) for temperament in Temperament]
    menu = ipywidgets.Dropdown(description=label, options=choices, value=Temperament.STEADY)
    menu.tooltip, menu.layout.width = "The computer's temperament", "auto"
    return menu


class OrdersPage:
    def __init__(
        self,
        panel: CampaignPanel,
        order_inbox: OrderInbox,
        chart_pane: ChartPane,
        check_idle: Callable[[], None],
    ) -> None:
        self._panel, self._order_inbox = panel, order_inbox
        self._chart_pane, self._check_idle = chart_pane, check_idle
        self.side = Side.TODE if panel.place.get("side") == Side.TODE else Side.PHROG
        controls = panel.controls
        self.sides = controls.switch(self.turn_to)
        self.editor = OrderEditor(panel, lambda: self.box, self._draw_controls)
        self.upload = panel.upload(
            "Upload mail",
            order_inbox.drop_in,
            multiple=True,
            limit=MESSAGE_BYTES,
            then=controls.act(self.read_inbox),
        )
        self.inbox = controls.button("Read the inbox", self.read_inbox, "The campaign's inbox folder")
        self.temperament = temperament_menu()
        self.computer = controls.button("Let the computer write these orders", self.write_by_computer)
        self.shows = controls.switch(lambda _: None, [("Routes", "routes"), ("Receipt", "receipt")])
        self.put_back = controls.button(
            "Earlier text", lambda: self.box.put_back(), "What this box held before"
        )
        self.bring_back = controls.button("Bring them back", self.bring_orders_back, primary=True)
        undone = ipywidgets.HTML(notices(["An undo has set this side's orders for this mailing aside."]))
        self._undone = bar(undone, self.bring_back)
        self.vouch = controls.tick("No password needed", lambda on: self.box.vouch(on), "Your word for whose")
        self.check = controls.button("Check", lambda: self.box.check())
        self.receipt = controls.button("Receipt as mail", self.write_receipt, "A draft for your mail program")
        self.file = controls.button("File", self.file_orders, primary=True)
        self._state = ipywidgets.HTML(layout={"flex": "1 1 0", "height": "34px"}).add_class("sc-filed")
        self.widget = look.column(
            bar(self.sides, self._state, self.upload, self.inbox),
            bar(self.computer, self.temperament, gap(), self.put_back),
            self._undone,
            self.editor.widget,
            bar(self.shows, self.receipt, gap(), self.vouch, self.check, self.file),
            flex="1 1 0",
        )

    @property
    def box(self) -> OrderBox:
        return self._order_inbox.box(self.side)

    def turn_to(self, side: Side) -> None:
        self.side = side
        self._panel.remember(side=side)

    def read_inbox(self) -> None:
        if not self._order_inbox.waiting:
            inbox = self._panel.campaign.folder / INBOX
            raise Illegal(f"The inbox is empty. Save the players' mails in {inbox}, or upload or paste them.")
        self._check_idle()
        with self._panel.progress("Reading the mail…"):
            news = self._order_inbox.sort(self.side)
        last = next((mail for mail in news if not mail.filed and mail.side), news[-1])
        self.turn_to(last.side or self.side)
        kind = "done" if all(mail.filed for mail in news) else "question"
        links = Markup(" ").join(
            self._panel.file_link(path, download=True) for path in self._order_inbox.receipts
        )
        self._panel.say("\n".join(mail.text for mail in news), kind, links and Markup("Receipts: ") + links)

    def write_by_computer(self) -> None:
        with self._panel.progress(f"The admiral is writing {self.side}'s orders…"):
            self.box.write_by_computer(self.temperament.value)
        self._panel.say(
            f"The computer wrote these from {self.side}'s view alone. Look them over, and file them."
        )

    def bring_orders_back(self) -> None:
        self.box.bring_back()
        self._panel.say(f"{self.side} wrote these before the undo. Look them over, and file them.")

    def write_receipt(self) -> None:
        link = self._panel.file_link(self.box.write_receipt(), download=True)
        self.shows.value = "receipt"
        self._panel.say(f"{self.side}'s receipt opens as a draft in your mail program:", "done", link)

    def file_orders(self) -> None:
        self._check_idle()
        box, ask = self.box, self._panel.ask
        if box.checked().errors and not box.checked().checked.refused:
            question = f"{self.side}'s orders have {counted(len(box.errors), 'error')}. Mend what is marked"
            ask(
                f"{question}, or file only the lines that are sound.",
                partial(self._file, box),
                "File the rest",
            )
        elif not box.text.strip():
            question = f"The box is empty. File no orders, so that {self.side}'s fleets go on as before?"
            ask(question, partial(self._file, box), "File no orders")
        else:
            self._file(box)

    def draw(self) -> None:
        self.editor.draw()
        self._draw_controls()
        box = self.box
        if self.shows.value == "receipt":
            empty = look.note("A receipt appears here when there are orders to check.")
            self._chart_pane.show_paper(typescript(box.filing.receipt) if box.filing else empty)
        else:
            self._chart_pane.show_routes(box.routes or self._panel.campaign.view(self.side))

    def _file(self, box: OrderBox) -> None:
        self._check_idle()
        box.file(skip_bad=True)
        link = self._panel.file_link(box.write_receipt(), "The receipt to send back", download=True)
        self._panel.say(
            f"{box.side}'s orders are filed. {next_step.next_job(box.campaign).text}", "done", link
        )

    def _draw_controls(self) -> None:
        box, waiting = self.box, self._order_inbox.waiting
        offer(self.sides, [(side, side) for side in PLAYERS], self.side)
        states = ((side, _state(self._order_inbox.box(side))) for side in PLAYERS)
        self._state.value = "<br>".join(
            f'{side}: <span class="sc-{css}">{s}</span>' for side, (s, css) in states
        )
        self.inbox.description = f"Read the inbox ({waiting})" if waiting else "Read the inbox"
        self.vouch.value = box.vouched
        for control in (self.upload, self.inbox, self.computer, self.temperament, self.vouch, self.check):
            control.disabled = not box.is_open
        self.receipt.disabled = not (box.is_open and box.text.strip())
        self.file.disabled = not box.is_open or bool(box.filed and not box.is_unfiled)
        self.put_back.disabled = not box.can_put_back
        shown(self._undone, box.can_bring_back)


def _state(box: OrderBox) -> tuple[str, str]:
    if box.is_unfiled:
        return "changes not filed" if box.filed else "not filed", "bad"
    if box.can_bring_back:
        return "set aside", "bad"
    return ("filed", "good") if box.filed else ("awaited" if box.is_open else "none", "note")
