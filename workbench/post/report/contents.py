"""The report's sections, in the order in which a player wants them."""

from workbench.intel.view import Letter, PlayerView
from workbench.post.captions import dateline, holder, one_line
from workbench.post.report.battles import battles
from workbench.post.report.diary import diary, failed_orders, press
from workbench.post.report.dice import dice
from workbench.post.report.forces import contacts, fleets, standing_orders
from workbench.post.report.handbook import guide_to_orders
from workbench.post.report.holdings import accounts, stars
from workbench.post.report.outline import Outline
from workbench.post.report.prices import hits_table, house_rules, price_list
from workbench.post.report.summary import summary


def report_outline(view: PlayerView, letter: Letter) -> Outline:
    sections = [
        summary(view, letter),
        failed_orders(view),
        accounts(view),
        stars(view),
        fleets(view),
        standing_orders(view),
        contacts(view),
        press(view, letter),
        diary(view),
        battles(view),
        dice(view, letter.dice),
    ]
    if view.mailing == 0:
        sections += [house_rules(view.house), price_list(view.house), hits_table(), guide_to_orders()]
    title, subtitle = one_line(view.campaign), f"{holder(view)}'s report"
    return Outline(title, subtitle, dateline(view), [section for section in sections if section.blocks])
