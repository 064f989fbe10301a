"""The report's sections, in the order in which a player wants them."""

from textwrap import shorten

from msgspec import structs

from workbench.intel.view import Letter, PlayerView
from workbench.post.board.story import stories
from workbench.post.captions import Atlas, dateline, holder, one_line
from workbench.post.report.battles import battles
from workbench.post.report.contacts import contacts
from workbench.post.report.diary import diary, failed_orders, press
from workbench.post.report.dice import dice
from workbench.post.report.forces import fleets, standing_orders
from workbench.post.report.handbook import guide_to_orders
from workbench.post.report.holdings import accounts, stars
from workbench.post.report.opening.summary import summary
from workbench.post.report.outline import Outline, Section, plain
from workbench.post.report.prices import hits_table, house_rules, price_list, rule_changes

_PRESS_IN_MAIL = 600


def report_outline(view: PlayerView, letter: Letter) -> Outline:
    fought = stories(view)
    sections = [
        summary(view, letter, fought),
        press(view, letter.press),
        rule_changes(letter.rule_changes),
        failed_orders(view),
        battles(fought, Atlas(view)),
        contacts(view),
        fleets(view),
        standing_orders(view),
        accounts(view),
        stars(view),
        diary(view),
        dice(view, letter.dice),
        house_rules(view.house),
        hits_table(),
        price_list(view.house),
        *([] if view.outcome else [guide_to_orders()]),
    ]
    title, subtitle = one_line(view.campaign), f"{holder(view)}'s {'last ' if view.outcome else ''}report"
    return Outline(title, subtitle, dateline(view), [section for section in sections if section.blocks])


def mail_outline(report: Outline, view: PlayerView, letter: Letter) -> Outline:
    """The body of the mail: the report's opening, and where the rest is."""
    whole = " ".join(letter.press)
    quoted = (
        letter.press if len(whole) <= _PRESS_IN_MAIL else [shorten(whole, _PRESS_IN_MAIL, placeholder=" …")]
    )
    rest = (
        "The whole report is attached: open report.html in a browser, or print report.pdf and chart.pdf. "
        "report.txt is the same in plain text."
    )
    sections = [report.sections[0], press(view, quoted), Section("The rest", [plain(rest)])]
    return structs.replace(report, sections=[section for section in sections if section.blocks])
