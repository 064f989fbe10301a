"""All that one player gets with a mailing, made from his view alone."""

from collections.abc import Mapping

from workbench.errors import Refusal
from workbench.intel.view import Letter, PlayerView
from workbench.post.captions import holder
from workbench.post.chart import chart_pages_pdf, chart_pdf
from workbench.post.drawing.colours import side_colour
from workbench.post.drawing.fonts import missing_letters
from workbench.post.drawing.paper import paper_size
from workbench.post.mail.message import address, packet_mails
from workbench.post.order_form import order_form
from workbench.post.report.contents import mail_outline, report_outline
from workbench.post.report.file import report_json
from workbench.post.report.handbook import handbook_outline
from workbench.post.report.html import report_html
from workbench.post.report.pdf import outline_pdf
from workbench.post.report.text import outline_text

_LETTERS_NAMED = 12


def packet(view: PlayerView, enclosures: Mapping[str, bytes] | None = None) -> dict[str, bytes]:
    """The files by name. The same view always gives the same bytes."""
    if view.side is None or view.letter is None:
        raise Refusal("A packet is made from one player's view of a mailing, never from the referee's.")
    outline, paper = report_outline(view, view.letter), paper_size(view)
    accent = side_colour(view.side)
    files = {
        "report.html": report_html(outline, view, accent).encode(),
        "report.pdf": outline_pdf(outline, paper, accent),
        "report.txt": outline_text(outline).encode(),
        **({} if view.outcome else {"orders.txt": order_form(view, view.letter).encode()}),
        "chart.pdf": chart_pdf(view),
        "chart-pages.pdf": chart_pages_pdf(view),
        "report.json": report_json(view),
        **(enclosures or {}),
    }
    if view.mailing == 0:
        files["handbook.pdf"] = outline_pdf(handbook_outline(), paper)
    body = outline_text(mail_outline(outline, view, view.letter))
    return {**files, **packet_mails(view, view.letter, body, files)}


def warnings(view: PlayerView) -> list[str]:
    """What the referee should know before he sends this view's packet."""
    found = _address_warnings(view, view.letter) if view.letter else []
    if letters := missing_letters(report_json(view).decode()):
        named = " ".join(
            letter if letter.isprintable() else f"U+{ord(letter):04X}" for letter in letters[:_LETTERS_NAMED]
        )
        found.append(
            f"{holder(view)}'s PDFs cannot print these letters: {named}"
            f"{' and others' if len(letters) > _LETTERS_NAMED else ''}. The other files show them as typed."
        )
    return found


def _address_warnings(view: PlayerView, letter: Letter) -> list[str]:
    return [
        f'"{typed}" is not one e-mail address, so {view.side}\'s message.eml leaves it out.'
        for typed in (letter.email, letter.referee_email)
        if typed and not address(typed)
    ]
