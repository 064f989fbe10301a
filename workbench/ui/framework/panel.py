"""What every panel has: a title bar, a message line, guarded callbacks, questions, progress and a memory."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, ParamSpec
from urllib.parse import quote

import ipywidgets
from bokeh.models import LayoutDOM
from markupsafe import Markup

from workbench.errors import Refusal, Stale, Unreadable
from workbench.files import MEGABYTE
from workbench.ui.framework import look
from workbench.ui.framework.bokeh_widget import ActionKind, LivePlot, bokeh_loader
from workbench.ui.framework.built_early import BuiltEarly
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.gate import Gate
from workbench.ui.framework.lifetime import WidgetSet, close_tree
from workbench.ui.framework.refused_boxes import BOXES, RefusedBoxes
from workbench.ui.framework.stopping import STOP_LINK, Stopped, interrupts

if TYPE_CHECKING:
    from workbench.referee.campaign import Campaign

P = ParamSpec("P")


class Panel(metaclass=BuiltEarly):
    """Subclass it, build widgets, and pass them to `show`. As a cell's last line, a panel draws itself.

    In `workbench lab` the notebook runs again at each visit, page reload and kernel restart. So a panel
    starts from `place`, and calls `remember` as the referee moves on.

    Make its controls with `button`, `watch`, `on_enter`, `upload` and `plot`. Then a double click acts once,
    a press made before the last answer was painted does nothing, what is typed is taken before a press, and
    any action withdraws a question.
    """

    strict: ClassVar[bool] = False
    """Tests set this, so that a fault in a callback is raised again. A Refusal is only ever shown."""

    def __init__(self, name: str, title: str, folder: WorkFolder | None = None) -> None:
        """`name` is the notebook's, without `.ipynb`."""
        self.name, self.title = name, title
        self.folder = folder or WorkFolder()
        self._widgets = WidgetSet((self.folder.path, name))
        self._gate, self._boxes = (
            Gate(self.abandon, self.guard(self.catch_up, "looking")),
            RefusedBoxes(),
        )
        self.message = ""
        """The text of the message line."""
        self._kind = "plain"
        self._depth = 0
        self._plots: list[LivePlot] = []
        self._answer: Callable[[], object] | None = None
        self._subtitle, self._links_are_hidden = "", False
        self._title_bar, self._line = (ipywidgets.HTML(layout={"flex": "1"}) for _ in range(2))
        self._other_pages = self.button("Other pages…", self._ask_to_leave).add_class("sc-other-pages")
        self._head = look.row().add_class("sc-head")
        self._yes = self._answer_button("Yes", True, "primary").add_class("sc-yes")
        self._no = self._answer_button("Cancel", False).add_class("sc-cancel")
        self._progress_bar = ipywidgets.FloatProgress(max=1)
        self._stop = ipywidgets.HTML(STOP_LINK)
        self._status = look.row(self._line).add_class("sc-status")
        self._body = look.column().add_class("sc-body")
        style = look.style("framework/panel.css")
        parts = [bokeh_loader(), style, self._gate, self._head, self._status, self._body]
        self.widget = ipywidgets.VBox(parts).add_class("sc-panel").add_class("sc-whole-page")
        self.retitle()
        self.say("")

    def show(self, *widgets: ipywidgets.Widget) -> None:
        """Sets what lies under the message line. It has 1020 × 490 pixels or more: see `look.fill`."""
        self._body.children = widgets

    def discard(self, widget: ipywidgets.Widget) -> None:
        """Closes a widget and all that it holds, so that nothing of them is left in the browser."""
        close_tree(widget)
        self._plots = [plot for plot in self._plots if plot.comm]

    def retitle(self, subtitle: str = "") -> None:
        """Puts a few words, such as the campaign's name, beside the title."""
        self._subtitle, hidden = subtitle, self._links_are_hidden
        notebooks = [self.name] if hidden else sorted(path.stem for path in self.folder.path.glob("*.ipynb"))
        self._title_bar.value = look.title_bar(self.title, subtitle, notebooks, self.name)
        self._head.children = [self._title_bar, *[self._other_pages] * hidden]

    def hide_links(self, hidden: bool) -> None:
        """While players share the screen, the way to the other pages asks first, and Back does nothing."""
        if hidden != self._links_are_hidden:
            self._links_are_hidden = hidden
            self.retitle(self._subtitle)

    def say(self, text: str, kind: str = "plain", more: Markup | None = None) -> None:
        """Sets the message line. `kind` is `plain`, `done`, `question` or `refusal`; `more` may be a link."""
        self.message, self._kind, self._answer = text, kind, None
        self._status.children = [self._line]
        self._line.value = Markup(
            '<div role="status" tabindex="-1" class="sc-message sc-{}">{} {}</div>'
        ).format(kind, text, more or "")

    def confirm(self, question: str, action: Callable[[], object], yes: str = "Yes") -> None:
        """Asks on the message line, and acts only if the next thing that the referee does is to agree."""
        self.say(question, "question")
        self._answer, self._yes.description = action, yes
        self._status.children = [self._line, self._yes, self._no]

    def answer(self, agreed: bool) -> None:
        action = self._answer
        self.say("")
        self.guard(action if agreed and action else lambda: None)()

    @contextmanager
    def progress(self, text: str) -> Iterator[Callable[[float, float], None]]:
        """Shows a bar during long work. Call what it yields with `(done, total)`."""
        self.say(text)
        self._progress_bar.value = 0
        self._status.children = [self._line, self._progress_bar]
        try:
            yield lambda done, total: setattr(self._progress_bar, "value", round(done / max(total, 1), 2))
        finally:
            if self._progress_bar in self._status.children:
                self.say("")

    @contextmanager
    def stoppable(self, text: str) -> Iterator[Callable[[float, float], None]]:
        """`progress` with a Stop link, which ends the work when it next reports."""
        with interrupts() as asked, self.progress(text) as show:
            self._status.children = [self._line, self._progress_bar, self._stop]

            def report(done: float, total: float) -> None:
                if asked.is_set():
                    raise Stopped
                show(done, total)

            yield report

    def guard(self, action: Callable[P, object], kind: ActionKind = "change") -> Callable[P, None]:
        """The action, with any error shown on the message line: Jupyter would lose it in a closed log."""

        @wraps(action)
        def guarded(*arguments: P.args, **options: P.kwargs) -> None:
            outermost = not self._depth
            if outermost and kind != "looking":
                self._boxes.latest = None
                if self._answer or self._kind == "refusal":
                    self.say("")
            try:
                with self.acting():
                    action(*arguments, **options)
            except Exception as error:
                if not outermost:
                    raise
                self._report(error)
            finally:
                if outermost and kind == "change":
                    self._gate.actions += 1

        return guarded

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Callbacks that are set off inside are part of one action, and not the user's own."""
        self._depth += 1
        try:
            with self._widgets.collecting():
                yield
        finally:
            self._depth -= 1
            for plot in () if self._depth else self._plots:
                if plot.comm and not plot.is_published:
                    plot.refresh()

    def reload(self) -> None:
        """Offered when another notebook has changed the campaign. A panel that holds one overrides this."""

    def catch_up(self) -> None:
        """Called when its browser tab comes to the front again. Other tabs may have changed the campaign."""

    def open_again_if_behind(self, campaign: "Campaign | None") -> None:
        """A `catch_up` for a page that shows this campaign, and keeps all its work in drafts."""
        if self.folder.has_moved_on(campaign):
            self._gate.send({"outdated": True})

    def button(
        self,
        label: str,
        action: Callable[[], object],
        *,
        tip: str = "",
        primary: bool = False,
        repeats: bool = False,
    ) -> ipywidgets.Button:
        """A primary button waits for any refused box on the screen to be mended.

        One that `repeats` counts every click. That is for a step that only changes what is looked at.
        """
        button = _button(label, tip, "primary" if primary else "")
        if repeats:
            button.on_click(lambda _: self.guard(action)())
            return button.add_class("sc-repeats")
        button.on_click(lambda _: self._press(action, button.button_style == "primary"))
        return button

    def on_enter(self, box: ipywidgets.Text, action: Callable[[], object]) -> Any:
        """Makes Enter in the box a press, even with the same text as before. Returns the box."""

        def hear(_box: object, message: dict[str, Any], _buffers: object) -> None:
            if message.get("event") == "submit":
                self._press(action, heeds_all_boxes=False)

        box.on_msg(hear)
        return box.add_class("sc-submits")

    def watch(self, widget: ipywidgets.Widget, action: Callable[[Any], object], trait: str = "value") -> Any:
        """Calls `action(new value)` at each change, and returns the widget."""

        def take_text(text: object) -> None:
            with self._boxes.taking(widget):
                action(text)

        guarded = self.guard(take_text, "typing") if isinstance(widget, BOXES) else self.guard(action)
        widget.observe(lambda change: guarded(change["new"]), trait)
        return widget

    def upload(
        self,
        label: str,
        action: Callable[[str, bytes], object],
        *,
        accept: str = "",
        multiple: bool = False,
        limit: int = 8 * MEGABYTE,
        then: Callable[[], object] = lambda: None,
    ) -> ipywidgets.FileUpload:
        """A button that calls `action(file name, bytes)` for each file that is picked, and `then()` once."""
        picker = ipywidgets.FileUpload(description=label, tooltip=label, accept=accept, multiple=multiple)
        picker.layout.width = "auto"

        def take(files: tuple[Any, ...]) -> None:
            picker.value = ()
            for file in files:
                if file["size"] > limit:
                    raise Unreadable(f"{file['name']} is larger than the limit of {limit / MEGABYTE:g} MB.")
                action(file["name"], bytes(file["content"]))
            then()

        self.watch(picker, lambda files: take(files) if files else None)
        return picker

    def file_link(self, path: Path, text: str | None = None, *, download: bool = False) -> Markup:
        """A link that opens a file in a new browser tab, or its path if it is outside the work folder."""
        try:
            address = quote(self.folder.address(path))
        except Refusal:
            return Markup("<code>{}</code>").format(path)
        return Markup('<a class="sc-link" target="_blank" href="/files/{}{}">{}</a>').format(
            address, "?download=1" if download else "", text or path.name
        )

    def plot(self, figure: LayoutDOM, fills: bool = False) -> LivePlot:
        """The figure as a widget, with guarded handlers. Browser tests find it by the figure's `name`."""
        self._plots.append(LivePlot(figure, self.guard, fills=fills))
        return self._plots[-1]

    @property
    def place(self) -> dict[str, Any]:
        return self.folder.recall(self.name)

    def remember(self, **place: object) -> None:
        """Keeps plain choices for the next visit. Anything secret goes through `folder.keep`."""
        self.folder.remember(self.name, **place)

    def refresh_plots(self) -> None:
        for plot in self._plots:
            plot.refresh()

    def abandon(self) -> None:
        """Frees its widgets, when no tab shows them."""
        self._widgets.abandon()

    def _ipython_display_(self) -> None:
        self.refresh_plots()
        look.display_unsaved(self._widgets.show(self.widget), self.title)

    def _press(self, action: Callable[[], object], heeds_all_boxes: bool) -> None:
        is_current, unentered = self._gate.take_press()
        if not is_current:
            return
        refusal = (unentered and self._boxes.latest) or (
            heeds_all_boxes and self._boxes.on_screen(self._body)
        )
        if refusal:
            self._boxes.latest = None
            self.say(f"{refusal} Mend or empty that box, and press again.", "refusal")
        else:
            self.guard(action)()

    def _ask_to_leave(self) -> None:
        question = "The other pages show secrets. Is everyone who may not see them away from the screen?"
        self.confirm(question, lambda: self.hide_links(False), "Show the links")

    def _answer_button(self, label: str, agreed: bool, style: str = "") -> ipywidgets.Button:
        def press(_button: object) -> None:
            if self._gate.take_press()[0] and self._answer:
                self.answer(agreed)

        button = _button(label, "", style)
        button.on_click(press)
        return button

    def _report(self, error: Exception) -> None:
        if isinstance(error, Stale):
            self.confirm(str(error), self.reload, "Reload")
        elif isinstance(error, Stopped):
            self.say("Stopped.")
        elif isinstance(error, Refusal):
            self.say(str(error), "refusal")
        else:
            details = Markup("<details><summary>Details for a bug report</summary><pre>{}</pre></details>")
            trace = "".join(traceback.format_exception(error))
            self.say(f"The workbench has a fault: {error!r}", "refusal", details.format(trace))
            if self.strict:
                raise error


def _button(label: str, tip: str, style: str) -> ipywidgets.Button:
    return ipywidgets.Button(description=label, tooltip=tip, button_style=style, layout={"width": "auto"})
