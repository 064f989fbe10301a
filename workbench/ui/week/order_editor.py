"""The box in which orders are typed, with numbered lines, their marks, and the problems under it."""

from collections.abc import Callable, Iterable

import ipywidgets
from markupsafe import Markup, escape

from workbench.orders.sheet import Problem
from workbench.ui.framework import look
from workbench.ui.framework.model_panel import ModelPanel, notices, pane
from workbench.ui.week.order_box import OrderBox

MOST_PROBLEMS = 200
_GO_TO_LINE = """const orders = this.closest('.sc-orders'), box = orders.querySelector('textarea')
const start = box.value.split('\\n', Math.max(0, this.dataset.line - 1)).reduce((n, s) => n + s.length + 1, 0)
box.setSelectionRange(start, start), box.focus({preventScroll: true})
orders.querySelector('.sc-lines').children[this.dataset.line - 1]?.scrollIntoView({block: 'center'})"""
_PROBLEM = Markup(
    '<div class="sc-problem sc-{kind}" tabindex="0" onkeyup="event.key == \'Enter\' && this.click()"'
    ' data-line="{line}" onclick="{script}"><b>{title}</b> {message}</div>'
)


class OrderEditor:
    def __init__(
        self, panel: ModelPanel, box: Callable[[], OrderBox], typed: Callable[[], object] = lambda: None
    ) -> None:
        """`typed` is called after each key. A paste is checked, and redraws the whole panel."""
        self._panel, self._box, self._typed = panel, box, typed
        self.text = panel.watch(ipywidgets.Textarea(placeholder="Paste or type the orders here"), self._take)
        self.lines = ipywidgets.HTML()
        self.problems = pane(flex="0 0 max(84px, 24%)")
        sheet = ipywidgets.Box([self.lines, self.text])
        scroller = ipywidgets.Box([sheet], layout={"flex": "1 1 0", "min_height": "0"}).add_class("sc-editor")
        self.widget = look.column(scroller, self.problems, flex="1 1 0", min_height="0").add_class(
            "sc-orders"
        )

    def draw(self) -> None:
        box = self._box()
        if box.is_open and not box.is_checked and (box.text.strip() or box.verdict):
            box.check()
        self.text.value, self.text.disabled = box.text, not box.is_open
        self.text.placeholder = "Paste or type the orders here" if box.is_open else "No orders were filed."
        self._mark(box)

    def _take(self, text: str) -> None:
        box = self._box()
        if text == box.text:
            return
        if box.type(text):
            self._panel.say("")
            self._panel.controls.redraw()
        else:
            self._mark(box)
            self._typed()

    def _mark(self, box: OrderBox) -> None:
        marks = {line: f' class="sc-{kind}"' for line, kind in box.marks.items()}
        lines = (
            f"<div{marks.get(n, '')}>{escape(line)}</div>" for n, line in enumerate(box.text.split("\n"), 1)
        )
        self.lines.value = f'<div class="sc-lines" aria-hidden="true">{"".join(lines)}</div>'
        self.problems.value = _findings(box)


def _findings(box: OrderBox) -> Markup:
    sheet = box.filing.checked.sheet if box.filing else box.filed.sheet if box.filed else None
    notes = notices(f"To the referee: {note}" for note in (sheet.to_referee if sheet else ()))
    if not box.is_open:
        over = "The campaign is over." if box.campaign.outcome else ""
        fixed = (
            "A week of this mailing has run, so its orders are fixed. Undo its weeks to change them, "
            "or write its packets to take the next orders."
        )
        return look.note(over or fixed) + notes
    if not box.verdict:
        return look.note("Errors and warnings appear here, and are marked on their lines.")
    verdict = Markup('<div class="sc-verdict">{}</div>').format(box.verdict)
    return verdict + _listed("error", box.errors) + _listed("warning", box.warnings) + notes


def _listed(kind: str, problems: Iterable[Problem]) -> Markup:
    return Markup().join(
        _PROBLEM.format(
            kind=kind,
            script=_GO_TO_LINE,
            line=problem.line,
            title=f"{kind.capitalize()}{f' in line {problem.line}' if problem.line else ''}:",
            message=problem.message,
        )
        for problem in list(problems)[:MOST_PROBLEMS]
    )
