"""The star chart of one view: as one large sheet, as pages for a home printer, and as SVG."""

from workbench.post.chart.pages import chart_pages_pdf
from workbench.post.chart.sheet import chart_pdf

__all__ = ["chart_pages_pdf", "chart_pdf"]
