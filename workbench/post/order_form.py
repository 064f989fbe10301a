"""`orders.txt`: the next orders' header, and every fleet in comments."""

from collections.abc import Iterator

from workbench.intel.view import Letter, PlayerView
from workbench.orders.wording import fleet_words
from workbench.post.captions import Atlas, by_name, one_line, stock_text, weeks_text
from workbench.post.report.forces import lasting_orders, roster, standing_text, tasks_text, whereabouts
from workbench.post.report.text import wrapped

_WIDTH = 68
"""Mail programs wrap from 72 letters on, and the tail of a wrapped comment would be read as an order."""

_FIRST_STEPS = """You have no ships. For example, you could write:
  build 4 Spy as Eyes
  each Eyes: explore nearest 6"""


def order_form(view: PlayerView, letter: Letter) -> str:
    header = [
        f"Campaign: {one_line(view.campaign)}",
        f"Side: {view.side}",
        f"Mailing: {view.mailing + 1}",
        f"Password: {letter.password}",
        "Dice: ",
    ]
    blank = [_comment("Your orders, above the last line:"), [], ["end"]]
    parts = [header, *_notes(view, letter), *_fleets(view), *blank]
    return "\n\n".join("\n".join(part) for part in parts) + "\n"


def _comment(text: str, indent: str = "") -> list[str]:
    return [line.rstrip() for line in wrapped(text, f"// {indent}", f"// {indent * 2}", _WIDTH)]


def _notes(view: PlayerView, letter: Letter) -> Iterator[list[str]]:
    weeks = weeks_text(view.week, view.week + letter.next_weeks - 1)
    yield _comment(
        f"These orders are for {weeks}{f', and are due {letter.due}' if letter.due else ''}. "
        "Write them at the foot of this form. "
        "Put any words that you like on the dice line: they go into every roll. "
        "A line that begins like this one is a comment. A fleet keeps its tasks until you give it new ones."
    )
    yield _comment(f"You have {', '.join(map(stock_text, view.stocks)) or 'no money'}.")
    if not view.fleets:
        yield _comment(_FIRST_STEPS)
    if lasting := lasting_orders(view):
        yield [line for what, order in lasting for line in (*_comment(f"{what}:"), *_comment(order, "  "))]


def _fleets(view: PlayerView) -> Iterator[list[str]]:
    atlas = Atlas(view)
    for fleet in by_name(view.fleets):
        orders = [
            f"{fleet_words(fleet.name)}: {text}"
            for text in (tasks_text(fleet), standing_text(fleet.standing))
            if text
        ]
        details = [*roster(fleet), *orders, *([] if fleet.tasks else ["It has no tasks."])]
        title = _comment(f"{fleet.name} is {whereabouts(fleet, atlas)}")
        yield [*title, *(line for detail in details for line in _comment(detail, "  "))]
