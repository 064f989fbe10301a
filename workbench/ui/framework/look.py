"""The one look of the panels: colours, and small pieces of HTML in which text stays text."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from urllib.parse import quote

import ipywidgets
from IPython.display import display
from markupsafe import Markup, escape

from workbench.ui.framework import PAGES

INK = "#1f2933"


def style(path: str) -> ipywidgets.HTML:
    """A hidden widget that puts a style sheet of this package on the page."""
    return ipywidgets.HTML(f"<style>{source(path)}</style>", layout={"display": "none"})


@cache
def source(path: str) -> str:
    """A style sheet or script of this package."""
    return files("workbench.ui").joinpath(path).read_text(encoding="utf-8")


def row(*children: ipywidgets.Widget, **layout: str) -> ipywidgets.HBox:
    return ipywidgets.HBox(children, layout=layout).add_class("sc-row")


def fill(*children: ipywidgets.Widget, **layout: str) -> ipywidgets.HBox:
    """A row that takes the rest of the window's height."""
    return row(*children, **layout).add_class("sc-fill")


def column(*children: ipywidgets.Widget, **layout: str) -> ipywidgets.VBox:
    return ipywidgets.VBox(children, layout=layout).add_class("sc-column")


def heading(text: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(Markup('<h3 class="sc-heading">{}</h3>').format(text))


def note(text: str = "") -> Markup:
    """A quiet line of explanation."""
    return Markup('<div class="sc-note">{}</div>').format(text)


def table(head: Sequence[object], rows: Iterable[Sequence[object]]) -> Markup:
    """Cells are escaped unless they are Markup."""

    def line(tag: str, cells: Sequence[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    lines = [line("th", head) if head else "", *(line("td", cells) for cells in rows)]
    return Markup(f'<table class="sc-table">{"".join(lines)}</table>')


def notebook_link(notebook: str, text: str, css: str = "sc-link") -> Markup:
    """A link that opens a notebook of the work folder, such as `planets.ipynb`."""
    return Markup(
        '<a class="{}" href="/doc/tree/{}" data-commandlinker-command="docmanager:open" '
        'data-commandlinker-args="{}">{}</a>'
    ).format(css, quote(notebook), json.dumps({"path": notebook}), text)


def title_bar(title: str, subtitle: str, notebooks: Sequence[str], here: str) -> Markup:
    """With a link to each notebook, the shipped pages first."""
    pages = [page for page in PAGES if page in notebooks] + [page for page in notebooks if page not in PAGES]
    links = Markup().join(
        notebook_link(f"{page}.ipynb", page.replace("-", " ").capitalize(), "sc-here" * (page == here))
        for page in pages[:12]
    )
    bar = Markup('<div class="sc-title"><h2>{}</h2><span>{}</span><nav>{}</nav></div>')
    return bar.format(title, subtitle, links)


def display_unsaved(widget: ipywidgets.Widget, title: str) -> None:
    """Shows a widget in a notebook. Its own text form would list its contents, and be saved there."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    bundle = {"text/plain": title, "application/vnd.jupyter.widget-view+json": view}
    display(bundle, raw=True)  # type: ignore[no-untyped-call]
