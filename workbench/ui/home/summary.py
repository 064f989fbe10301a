"""What the home page says: where the campaign stands, what to do next, and the way to each job."""

from markupsafe import Markup

from workbench.referee.campaign import Campaign
from workbench.referee.founding import SEED_WARNING
from workbench.rules.calendar import game_date
from workbench.rules.counting import counted
from workbench.rules.money import mt_text
from workbench.rules.sides import PLAYERS, Side
from workbench.ui.framework import look, next_step
from workbench.ui.framework.model_panel import notices
from workbench.ui.framework.next_step import MailingStage

JOBS = {
    "galaxy": ("Galaxy", "Lay out or change the star map."),
    "planets": ("Planets", "Deal a star its planets, from the deck or real cards."),
    "week": ("The week", "Take orders, run weeks, replay and correct."),
    "mail": ("The mail", "Preview, write and send the packets."),
    "battle": ("Battle desk", "Set up any battle, and rule on each turn."),
    "odds": ("Odds", "Weigh an attack, or one fleet against another."),
    "games": ("Games II, III and IV", "The short games, on squares, hexes or the table."),
    "practice": ("Practice", "Play a side against the computer."),
}
_ROUND = (MailingStage.ORDERS, MailingStage.RUN, MailingStage.WRITE, MailingStage.SEND)
_LOG_LINES = 40


def standing_page(campaign: Campaign, namesakes: list[str]) -> Markup:
    job, outcome = next_step.next_job(campaign), campaign.outcome
    dateline = f"Mailing {campaign.mailing}, before week {campaign.week}: the {game_date(campaign.week)}"
    steps = Markup().join(
        Markup('<span class="{}">{}</span>').format("sc-now" * (stage is job.stage), stage)
        for stage in _ROUND
    )
    link = look.notebook_link(f"{job.notebook}.ipynb", f"Go to the {job.notebook}") if job.notebook else ""
    head = ("Side", "Stars", "Production", "Money", "Ships", f"Orders for mailing {campaign.mailing}")
    return (
        _headline(campaign.name, f"Ended in week {outcome.week}" if outcome else dateline)
        + Markup('<div class="sc-round">{}</div><div class="sc-next">{}{}</div>').format(
            steps, link, job.text
        )
        + look.table(head, (_totals(campaign, side) for side in PLAYERS))
        + notices([*_copies(campaign, namesakes), *_news(campaign)])
    )


def welcome_page() -> Markup:
    return _headline("Welcome, referee", "There is no campaign in this folder yet.") + _advice(
        "Type a name on the right and press Generate a galaxy. "
        "Or start from a campaign file, or restore a backup."
    )


def damaged_page(folder_name: str, why: str) -> Markup:
    remedy = _advice("Restore a backup on the right, or pick another campaign above. Nothing is overwritten.")
    return _headline(folder_name, "This campaign cannot be opened.") + notices([why]) + remedy


def jobs_page() -> Markup:
    cards = (
        Markup("<div>{}{}</div>").format(look.notebook_link(f"{name}.ipynb", title, "sc-job"), about)
        for name, (title, about) in JOBS.items()
    )
    return Markup('<div class="sc-jobs">{}</div>').format(Markup().join(cards))


def log_page(campaign: Campaign) -> Markup:
    return look.table((), ([text] for text in reversed(campaign.stored.log()[-_LOG_LINES:])))


def _headline(title: str, under: str) -> Markup:
    return Markup('<div class="sc-standing"><h1>{}</h1>{}</div>').format(title, look.note(under))


def _advice(text: str) -> Markup:
    return Markup('<div class="sc-round"></div><div class="sc-next">{}</div>').format(text)


def _totals(campaign: Campaign, side: Side) -> tuple[object, ...]:
    now = campaign.stored.standings(side)
    money = f"{mt_text(now.production)} a week", mt_text(now.money)
    return side, now.stars, *money, now.ships, next_step.orders_state(campaign, side)


def _copies(campaign: Campaign, namesakes: list[str]) -> list[str]:
    if not namesakes:
        return []
    where = f"This is the {campaign.name} in the folder {campaign.folder.name}."
    return [f"{where} There is another in {' and '.join(namesakes)}. If one is a copy, play on in only one."]


def _news(campaign: Campaign) -> list[str]:
    news = [SEED_WARNING] if campaign.stored.seeded else []
    if waiting := len(campaign.post.inbox_files()):
        news.append(f"The inbox holds {counted(waiting, 'unread file')}.")
    battles = campaign.stored.battles_under_way
    if battles and not campaign.outcome:
        news.append(f"{counted(battles, 'battle')} under way.")
    return news
