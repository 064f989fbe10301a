"""The chart that `Campaign.chart` gives. It knows a view, and nothing of campaigns or work folders."""

import ipywidgets
from markupsafe import Markup

from workbench.intel.view import PlayerView
from workbench.ui.chart.star_chart import StarChart, legend
from workbench.ui.framework import look
from workbench.ui.framework.bokeh_widget import LivePlot, bokeh_loader


class NotebookChart:
    """As a cell's last line, it draws itself."""

    def __init__(self, view: PlayerView) -> None:
        self.title = f"{view.side}'s chart" if view.side else "The referee's chart: secret"
        title_bar = Markup('<div class="sc-title"><h2>{}</h2><span>{}, before week {}</span></div>')
        plot = StarChart(LivePlot, view, width=560).widget
        plot.refresh()
        self.widget = ipywidgets.VBox(
            [
                bokeh_loader(),
                look.style("framework/panel.css"),
                ipywidgets.HTML(title_bar.format(self.title, view.campaign, view.week)),
                look.row(plot, look.column(legend(), width="220px")),
            ]
        ).add_class("sc-panel")

    def _ipython_display_(self) -> None:
        look.display_unsaved(self.widget, self.title)
