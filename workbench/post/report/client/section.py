"""The chart's section of the page, with the style and the script that it needs."""

import re
from functools import cache
from importlib.resources import files
from posixpath import dirname, join, normpath

from markupsafe import Markup

from workbench.intel.view import PlayerView
from workbench.post.captions import weeks_text
from workbench.post.chart.svg import chart_svg, legend_svg
from workbench.post.report.client.chart_data import chart_data
from workbench.post.report.client.order_data import PageUse, order_data
from workbench.post.report.sections_html import SectionHtml
from workbench.post.templating import asset, templates

_PACKAGE = "workbench.post.report.client"
_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.M)
_EXPORT = re.compile(r"^export (?:const|function|class) (\w+)", re.M)


def chart_section(view: PlayerView, use: PageUse) -> SectionHtml:
    assert view.letter
    use = PageUse.READING if view.outcome else use
    title = "Chart" if use is PageUse.READING else "Chart and orders"
    html = (
        templates(_PACKAGE)
        .get_template("chart_section.html")
        .render(
            title=title,
            chart=chart_svg(view),
            legend=legend_svg(view),
            use=use,
            weeks=weeks_text(view.week, view.week + view.letter.next_weeks - 1),
            data=chart_data(view) | {"orders": order_data(view, view.letter, use)},
        )
    )
    return SectionHtml("chart-section", title, Markup(html))


def chart_style() -> Markup:
    return asset(_PACKAGE, "client.css")


@cache
def chart_script() -> Markup:
    """The modules as one script, since a page in a mail can load no other file.

    Each keeps a scope of its own and follows those that it imports. No two may export the same name.
    """
    scopes: dict[str, str] = {}

    def add(path: str) -> None:
        source = files(_PACKAGE).joinpath("script", path).read_text(encoding="utf-8")
        for needed in (normpath(join(dirname(path), name)) for name in _IMPORT.findall(source)):
            if needed not in scopes:
                add(needed)
        names = ", ".join(_EXPORT.findall(source))
        body = re.sub(r"^export ", "", _IMPORT.sub("", source), flags=re.M)
        scopes[path] = f"const {{ {names} }} = (() => {{\n{body}return {{ {names} }};\n}})();\n"

    add("main.js")
    return Markup("".join(scopes.values()))
