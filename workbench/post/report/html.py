"""An outline as one web page that works offline, with the chart after its first section."""

from workbench.intel.view import PlayerView
from workbench.post.report.client.order_data import PageUse
from workbench.post.report.client.section import chart_script, chart_section, chart_style
from workbench.post.report.outline import Outline
from workbench.post.report.sections_html import sections_html, sections_script, sections_style
from workbench.post.templating import templates


def report_html(outline: Outline, view: PlayerView, accent: str, use: PageUse = PageUse.MAIL) -> str:
    first, *rest = sections_html(outline)
    page = templates("workbench.post.report").get_template("report.html")
    return page.render(
        outline=outline,
        accent=accent,
        sections=[first, chart_section(view, use), *rest],
        styles=(sections_style(), chart_style()),
        sections_script=sections_script(),
        chart_script=chart_script(),
    )
