"""report.html as a player opens it: from a file, offline, on a desk or on a phone."""

from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from workbench.post.chart.svg import SQUARE_IN_SVG
from workbench.post.report.contents import report_outline
from workbench.post.report.html import report_html

DESK = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
MARKUP = "</script><img src=x>"

SAME_WORDS = """{
    let count = 0
    crypto.getRandomValues = (bytes) => bytes.map(() => count++ * 37)
}"""
"""For a test that plays a battle with the page's dice words, and needs the same battle each time."""

_NO_MAIL_PROGRAM = """addEventListener("click", (event) => {
    const link = event.target.closest("a")?.href
    if (!link?.startsWith("mailto:") || event.defaultPrevented) return
    event.preventDefault()
    window.mailed = link
})"""


def written(view, path, exposing=""):
    """`exposing` names parts of the script that a test calls by themselves."""
    page = report_html(report_outline(view, view.letter), view, "#0072b2")
    head, end, tail = page.rpartition("</script>")
    path.write_text(f"{head}Object.assign(window, {{{exposing}}}){end}{tail}", encoding="utf-8")
    return path


@contextmanager
def opened(browser, report, device=DESK, script="", **options):
    """It fails if the page has a fault, or asks for anything but itself."""
    faults, requests = [], set()
    with browser.new_context(offline=True, **device, **options) as context:
        context.add_init_script(f"{script};{_NO_MAIL_PROGRAM}")
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: requests.add(request.url))
        page = context.new_page()
        page.goto(report.as_uri())
        yield OrderPage(page, device is PHONE)
    assert (faults, requests) == ([], {report.as_uri()})


class OrderPage:
    """`page` is Playwright's page, or the frame in which the workbench shows it."""

    def __init__(self, page, touch=False):
        self.page, self.touch = page, touch
        self.client, self.draft, self.choice = map(page.locator, ("#client", "#draft", "#choice"))

    def hit(self, control, **where):
        control.tap(**where) if self.touch else control.click(**where)

    def press(self, *names, within="#client"):
        for name in names:
            self.hit(self.page.locator(within).get_by_role("button", name=name, exact=isinstance(name, str)))

    def tab(self, name):
        self.hit(self.page.get_by_role("tab", name=name, exact=True))

    def unfold(self, title):
        self.hit(self.client.locator("summary", has_text=title))

    def choose(self, menu, label):
        self.client.get_by_role("combobox", name=menu, exact=True).select_option(label=label)

    def find(self, words):
        self.page.locator("#find").fill(words)
        self.page.locator("#find").press("Enter")

    def position(self, square, frame="#chart-frame"):
        """Of a square, in pixels from the corner of the chart or of the battle board."""
        return self.page.locator(frame).evaluate(
            """(frame, [x, y, scale]) => {
                const matrix = frame.querySelector("svg").getScreenCTM(), box = frame.getBoundingClientRect()
                const point = new DOMPoint((x - 0.5) * scale, (0.5 - y) * scale).matrixTransform(matrix)
                return {x: point.x - box.left - frame.clientLeft, y: point.y - box.top - frame.clientTop}
            }""",
            [*square, SQUARE_IN_SVG],
        )

    def tap(self, square, frame="#chart-frame"):
        self.hit(self.page.locator(frame), position=self.position(square, frame))

    def order(self, square, deed):
        self.tap(square)
        self.press(deed, within="#choice")

    def saved(self):
        with self.page.expect_download() as download:
            self.press("Save")
        return download.value.path().read_text(encoding="utf-8")

    def copied(self):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.press("Copy")
        expect(self.page.locator("#sent")).to_contain_text("are copied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def mailed(self):
        """The address, subject and body that a mail program would be given, if it would be called."""
        self.page.evaluate("window.mailed = null")
        self.press("Mail")
        if link := self.page.evaluate("window.mailed"):
            parts = parse_qs(urlsplit(link).query)
            return urlsplit(link).path, parts["subject"][0], parts["body"][0]
        return None
