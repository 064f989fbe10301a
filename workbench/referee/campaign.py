"""Campaign: the one object that the notebooks, the command and a referee's own scripts call."""

import logging
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import structs

from workbench.battle.state import Ruling
from workbench.battle.turn.play import NO_RULING
from workbench.campaign.corrections import Correction, SetGalaxy, SetPlanets
from workbench.campaign.file.export import world_toml
from workbench.campaign.views import view_of
from workbench.campaign.week.contact.boards import planet_dice
from workbench.campaign.week.play import Week
from workbench.campaign.world import World
from workbench.errors import Illegal
from workbench.files import write_file
from workbench.galaxy.lookup import Where, square_of
from workbench.galaxy.map import Galaxy
from workbench.galaxy.planets import deal, from_cards
from workbench.intel.view import Outcome, PlayerView
from workbench.ledger import audit, backup, keys
from workbench.ledger.audit import Audit
from workbench.ledger.ledger import Ledger
from workbench.ledger.post_records import Notice, NoticeKind
from workbench.post.mail.server import MailServer
from workbench.referee import chronicle, founding, history, intray, outtray, running, settings, tables, undone
from workbench.referee.corrections import Corrections
from workbench.referee.correspondence import Correspondence
from workbench.referee.post import answers, deadlines, notices, sending, status
from workbench.referee.post.filing import Filing
from workbench.referee.stored import Stored
from workbench.rules.sides import PLAYERS, Side, side_named
from workbench.space.squares import Square
from workbench.space.systems import System

if TYPE_CHECKING:
    import pandas as pd

PathName = str | PathLike[str]

_log = logging.getLogger("workbench")


class Campaign:
    """A campaign folder. Every method either does its whole job or raises a Refusal that names the cause.

    Make one with `new`, `open` or `restore`. A side is given by its name, and a place by a star's name or
    number, or as `(x, y)`. A change raises Stale if another notebook or command has written to the
    campaign meanwhile: call `reload`, and try again.

        campaign = Campaign.new("pond")
        campaign.file_orders("build 2 Spy", side="Phrog")
        campaign.run(missing_ok=True)
        campaign.mail(due="1 May")
    """

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger

    @classmethod
    def new(
        cls,
        folder: PathName,
        seed: int | None = None,
        source: PathName | None = None,
        name: str | None = None,
        galaxy: Galaxy | None = None,
    ) -> "Campaign":
        """Starts a campaign in `folder`, which must not hold one already.

        The galaxy is generated, unless the campaign file `source` has stars. `name` outranks the file's,
        and the folder's. A seed is for practice only: a player who guesses it sees everything.

            Campaign.new("pond", source="campaigns/border-war.toml")
        """
        return cls(founding.found(Path(folder), seed, Path(source) if source else None, name, galaxy))

    @classmethod
    def open(cls, folder: PathName) -> "Campaign":
        """The campaign in `folder`, as it stands now. Unreadable if there is none, or it is damaged.

        Campaign.open("pond").week
        """
        return cls(Ledger(Path(folder)))

    @classmethod
    def restore(cls, file: PathName, folder: PathName) -> "Campaign":
        """Brings back a file that `backup` wrote, into a folder that holds no campaign."""
        return cls(backup.restore(Path(file), Path(folder)))

    def reload(self) -> None:
        """Catches up with what another notebook or command has done."""
        self.ledger = Ledger(self.folder)

    def __repr__(self) -> str:
        return f"<Campaign {self.name}, mailing {self.mailing}, before week {self.week}>"

    # Where it stands

    @property
    def folder(self) -> Path:
        """Where its ledger, mail and drafts are."""
        return self.ledger.folder

    @property
    def name(self) -> str:
        """As the packets print it, and as the header of orders must give it."""
        return self.ledger.world.name

    @property
    def week(self) -> int:
        """The next week to be played."""
        return self.ledger.world.week

    @property
    def mailing(self) -> int:
        """The mailing that the next week belongs to."""
        return self.ledger.world.mailing

    @property
    def weeks_run(self) -> int:
        """In this mailing."""
        return self.week - self.ledger.world.mailing_start

    @property
    def weeks_left(self) -> int:
        """How many of the weeks announced for this mailing are still to be played."""
        return running.weeks_left(self.ledger)

    @property
    def cut_short(self) -> bool:
        """Whether the house rule `great_battle` has ended this mailing before its announced weeks."""
        return self.ledger.world.is_cut_short

    @property
    def missing_orders(self) -> list[Side]:
        """The players with no orders filed for this mailing. Empty once its first week is played."""
        return running.missing_orders(self.ledger)

    @property
    def outcome(self) -> Outcome | None:
        """None while it goes on; then a record of `week`, `winner` and `reason`."""
        return self.ledger.world.outcome

    @property
    def galaxy(self) -> Galaxy:
        return self.ledger.world.galaxy

    @property
    def stored(self) -> Stored:
        """For the pages and commands, which never read the ledger themselves."""
        return Stored(self.ledger)

    @property
    def post(self) -> Correspondence:
        """For the pages and commands: the steps of which `file_orders`, `mail` and `send` are made."""
        return Correspondence(self.ledger)

    def view(self, side: str | None = None, week: int | None = None) -> PlayerView:
        """All that a side knows, or with none all that there is; now, or at the end of an earlier week."""
        return history.view_at(self.ledger, _side(side), week)

    def rows(self, table: str, side: str | None = None, week: int | None = None) -> list[tables.Row]:
        """A table as a list of dicts. It takes the arguments of `table`."""
        tables.columns(table)
        view = view_of(history.world_at(self.ledger, week), _side(side))
        if table in tables.BY_WEEK:
            steps = [s for s in history.steps_until(self.ledger, week) if week is None or s.week >= week]
            journals = [j for j in history.journals(self.ledger, steps) if week in (None, j.week)]
            view = structs.replace(view, weeks=history.records(journals, _side(side)))
        return tables.rows(table, view)

    def table(self, table: str, side: str | None = None, week: int | None = None) -> "pd.DataFrame":
        """One of the tables of `workbench show`, as a pandas DataFrame.

        With no `side` it is the referee's, and holds every secret. `week` gives the position at that
        week's end or, for `events`, `rolls` and `standings`, that week's rows.

            campaign.table("stars", side="Phrog").query("owner == 'Phrog'")
        """
        import pandas as pd

        return pd.DataFrame(self.rows(table, side, week), columns=tables.columns(table)).convert_dtypes()

    def chart(self, side: str | None = None, week: int | None = None) -> object:
        """The star chart, which draws itself as the last line of a notebook's cell.

        With no `side` it is the referee's, and shows every secret. `week` gives it at that week's end.
        """
        # The one import from a higher layer. The chart imports nothing of this one, so there is no circle.
        from workbench.ui.chart.notebook_chart import NotebookChart

        return NotebookChart(self.view(side, week))

    def export_chart(self, file: PathName, side: str | None = None, week: int | None = None) -> Path:
        """Writes the star chart as a PDF of one large sheet. With no `side` it shows every secret."""
        from workbench.post.chart import chart_pdf

        write_file(Path(file), chart_pdf(self.view(side, week)))
        return Path(file)

    def as_toml(self, week: int | None = None) -> str:
        """The position as a campaign file, now or at a week's end. It shows the whole galaxy."""
        emails = {side: player.email for side, player in self.ledger.register.players.items() if player.email}
        return world_toml(history.world_at(self.ledger, week), emails)

    # The galaxy

    def preview_galaxy(self, galaxy: Galaxy, side: str | None) -> PlayerView:
        """What a side would see of this galaxy: now, if it is the campaign's, or else at the opening."""
        world = self.ledger.world
        return view_of(
            world if galaxy == world.galaxy else World.begin(self.name, galaxy, world.house), _side(side)
        )

    def set_galaxy(self, galaxy: Galaxy, moved: Iterable[tuple[Square, Square]] = ()) -> None:
        """`moved` are the old and new squares of stars, so that what lies at each goes with it."""
        if self.stored.galaxy_is_fixed:
            raise Illegal(
                "Weeks have been played, so the galaxy is fixed. Undo them, or save it as a new campaign."
            )
        running.correct(self.ledger, Correction(SetGalaxy(galaxy, tuple(moved)), ""))

    def deal_planets(
        self, star: Where, cards: str | None = None, value: int | None = None, keep: bool = True
    ) -> System:
        """Deals a star its planets, from the deck or from real cards (rule 3.1).

        `value` is the planet that holds the star's value, counted from 1; by default it is drawn. The star
        keeps its planets for good: undo leaves them, and a second deal is Illegal.

            campaign.deal_planets("Rana", cards="2 K 5 10 3", value=1)
        """
        square = square_of(self.galaxy, star)
        dice = planet_dice(keys.hidden_dice(self.ledger.register.secret), square)
        system = deal(dice, value) if cards is None else from_cards(cards, dice, value)
        if keep:
            running.correct(self.ledger, Correction(SetPlanets(square, system), ""))
        return system

    # Orders

    def check_orders(self, orders: str | PathLike[str], side: str | None = None) -> list[Filing]:
        """Checks orders, and files nothing. Gives one result for each mail.

        A `str` is the text itself, so name a file with a `Path`. With `side`, no header or password is
        needed. Each result has `side`, `errors`, `warnings` and the `receipt` to send back.

            campaign.check_orders("build 2 Shrak", side="Phrog")[0].errors
        """
        if isinstance(orders, str):
            return intray.examine(
                self.ledger, orders.encode(errors="replace"), "Orders", _side(side, PLAYERS)
            )
        return intray.examine_files(self.ledger, [Path(orders)], _side(side, PLAYERS))

    def file_orders(
        self, orders: str | PathLike[str], side: str | None = None, skip_bad: bool = False
    ) -> list[Filing]:
        """Checks orders as `check_orders` does, and files them in place of that side's earlier ones.

        With an error it files none and raises Illegal, unless `skip_bad`: then it files the good lines.
        In a mailbox each mail stands alone, so the good ones are filed before Illegal names the others. A
        note alone withdraws nothing. Once a week of the mailing is played, its orders are fixed.
        """
        whose = _side(side, PLAYERS)
        if isinstance(orders, str):
            result = intray.file_named(
                self.ledger, {"Orders": orders.encode(errors="replace")}, whose, skip_bad
            )
        else:
            result = intray.file_paths(self.ledger, [Path(orders)], whose, skip_bad)
        if result.refusal:
            raise Illegal(result.refusal)
        return list(result.filings)

    def read_inbox(self, side: str | None = None, skip_bad: bool = False) -> list[intray.InboxResult]:
        """Files each good mail in `inbox/`, and writes a receipt for each in `receipts/`.

        A bad mail raises nothing. Each result has the file's `name`, and a `refusal` unless it was filed.
        """
        return intray.empty_inbox(self.ledger, _side(side, PLAYERS), skip_bad)

    # Weeks

    def run(
        self,
        weeks: int | None = None,
        missing_ok: bool = False,
        progress: Callable[[int], None] | None = None,
        afresh: bool = False,
    ) -> int:
        """Plays weeks, by default the rest of those announced, and says how many were played.

        Each is stored as it ends, and `progress(week)` is then called. The run stops early if the campaign
        ends, or a great battle ends the mailing. It is Illegal while a player has no orders filed, unless
        `missing_ok`.

        A week that was undone is played with the referee's plots and real dice again, if its battles then
        come out as they did, unless `afresh`. A warning is logged for each ruling or correction of his
        that a week is played without.
        """
        running.check_ready(self.ledger, missing_ok)
        wanted = self.weeks_left if weeks is None else weeks
        if wanted < 1:
            spent = (
                "The announced weeks have all been played. Write the packets with mail, or name more weeks."
            )
            spent = running.CUT_SHORT if self.cut_short else spent
            raise Illegal(spent if weeks is None else "The number of weeks must be 1 or more.")
        first = self.week
        while self.week < first + wanted and not self.outcome:
            week = self.run_week(missing_ok=True) if afresh else self._run_unattended()
            if progress:
                progress(self.week - 1)
            if week.ends_mailing:
                break
        return self.week - first

    def _run_unattended(self) -> Week:
        (ruling, left_out), number = undone.unattended_ruling(self.ledger), self.week
        passed = [
            f"a correction that an undo set aside. {one.text}" for one in undone.corrections_due(self.ledger)
        ]
        if left_out:
            passed.append(
                "the plots and dice that you had made for it. Its battles have changed, or are on the desk."
            )
        given, week = running.next_week(self.ledger, ruling)
        running.store(self.ledger, structs.replace(given, left_out=left_out), week)
        for what in passed:
            _log.warning(
                "Week %d was played without %s Undo the week to be offered that on the Week page.",
                number,
                what,
            )
        return week

    def preview_week(self, ruling: Ruling = NO_RULING) -> Week:
        """The next week as it would be played, with its battle turns for the desk. Nothing is stored."""
        return running.next_week(self.ledger, ruling)[1]

    def run_week(self, ruling: Ruling = NO_RULING, missing_ok: bool = False) -> Week:
        """Plays and stores one week, with the referee's plots and real dice."""
        running.check_ready(self.ledger, missing_ok)
        given, week = running.next_week(self.ledger, ruling)
        running.store(self.ledger, given, week)
        return week

    def undo(self, weeks: int = 1) -> None:
        """Takes back the last weeks, and the corrections made since. All can be used again.

        Going back into a closed mailing reopens it, and sets aside its packets and any later orders.
        """
        running.undo(self.ledger, weeks)

    def correct(self, reason: str, tell: Iterable[str] = ()) -> Corrections:
        """The corrections that the referee can make. Each is entered in the ledger with `reason`.

        A side in `tell` hears the reason, and the details only if they are its own affairs.

            campaign.correct("Misread", tell=["Phrog"]).move_ship("Phrog", 4, "Rana")
        """
        return Corrections(self.ledger, reason, tell)

    def undo_correction(self) -> None:
        """Takes back the last correction. Illegal if the position has changed in another way since."""
        running.undo_correction(self.ledger)

    def correct_again(self, step: int) -> str:
        """For the pages: makes one of `stored.set_aside_corrections()` again, and returns its entry."""
        return undone.correct_again(self.ledger, step)

    def drop_correction(self, step: int) -> None:
        """For the pages: one of `stored.set_aside_corrections()` is offered no more."""
        undone.drop_correction(self.ledger, step)

    # The post

    def mail(
        self,
        next_weeks: int | None = None,
        due: str | None = None,
        note: str | Mapping[str, str] | None = None,
    ) -> outtray.Mailing:
        """Closes the mailing and writes the packets in `outbox/`. It sends nothing: `send` does.

        `next_weeks` is the length of the next mailing. `note` is one text for both players, or a dict by
        side. Called again before a week is played, it writes the same mailing afresh. The result has
        `number`, `folders` by side, and `warnings`.

            campaign.mail(next_weeks=6, due="1 May").folders["Phrog"]
        """
        return outtray.mail(self.ledger, outtray.covering_for(self.ledger, next_weeks, due, _notes(note)))

    def preview_packet(
        self, side: str, next_weeks: int | None = None, due: str | None = None, note: str | None = None
    ) -> PlayerView:
        """The view from which `mail` would make this side's packet. Nothing is stored."""
        covering = outtray.covering_for(self.ledger, next_weeks, due, _notes(note))
        return outtray.packet_view(self.ledger, side_named(side, PLAYERS), covering)

    def dispatches(self) -> list[sending.Dispatch]:
        """Who would get what from `send`. Illegal until `mail` has run and both players have addresses."""
        return outtray.dispatches(self.ledger)

    def send(self, password: str | None = None) -> list[sending.Dispatch]:
        """Sends the latest packets that have not gone yet. The mail server's password is never stored.

        Without one, it is taken from the environment or the system's keyring.
        """
        return sending.send(self.ledger, password, self.dispatches())

    def password(self, side: str) -> str:
        """The password that a side's orders must carry. Its packets print it."""
        return keys.password(self.ledger.register, side_named(side, PLAYERS))

    def set_player(self, side: str, email: str | None = None, password: str | None = None) -> None:
        """Sets a player's address or password. Empty text clears the one, or restores the first of the
        other.
        """
        settings.change(self.ledger, settings.Settings(side_named(side, PLAYERS), email, password))

    def set_post(self, email: str | None = None, paper: str | None = None) -> None:
        """Sets the referee's own address, or the paper: "Letter" or "A4"."""
        settings.change(self.ledger, settings.Settings(email=email, paper=paper))

    def set_mail_server(
        self,
        host: str,
        port: int = 587,
        user: str | None = None,
        security: Literal["starttls", "tls"] = "starttls",
        ca_file: str | None = None,
    ) -> None:
        """Sets the server that `send` uses. An empty host clears it.

        `security` is "starttls", or "tls" as on port 465. `ca_file` is a private server's certificate.
        """
        server = MailServer(host, port, user or None, security, ca_file)
        settings.change(self.ledger, settings.Settings(server=server))

    # The postmaster

    def set_mailbox(
        self,
        host: str,
        port: int = 993,
        user: str | None = None,
        security: Literal["starttls", "tls"] = "tls",
        ca_file: str | None = None,
        folder: str = "INBOX",
    ) -> None:
        """Sets the IMAP server from which the `Postmaster` fetches. An empty host clears it.

        `user` is by default the one that sends. Port 143 wants `security="starttls"`.
        """
        sender = self.ledger.register.server
        server = MailServer(host, port, user or (sender.user if sender else None), security, ca_file)
        settings.change(self.ledger, settings.Settings(mailbox=server, folder=folder))

    def set_postmaster(
        self,
        *,
        zone: str | None = None,
        every: settings.Span | None = None,
        remind: settings.Span | None = None,
        grace: settings.Span | None = None,
        delay: settings.Span | None = None,
        play: bool | None = None,
        stand_in: str | None = None,
        halt_at: str | None = None,
        deadline: str | None = None,
    ) -> None:
        """Sets what the `Postmaster` does, and when. What is left out stays as it is.

        A span is a `timedelta` or words. `deadline` moves that of the open mailing.

            campaign.set_postmaster(zone="Europe/London", every="7 days", play=True, halt_at="large")
        """
        old = self.ledger.register.post.schedule
        schedule = settings.schedule_with(old, zone, every, remind, grace, delay, play, stand_in, halt_at)
        settings.change(self.ledger, settings.Settings(schedule=schedule, deadline=deadline))

    def test_servers(self, password: str | None = None) -> list[str]:
        """Signs in to both mail servers and says so, or raises a Refusal. Nothing is sent."""
        from workbench.referee.postmaster.servers import try_servers

        return try_servers(self.ledger, password)

    def status(self) -> status.CampaignStatus:
        """Where it stands: `campaign`, `mailing`, `due`, the `missing` sides, and the `next` thing to do."""
        return status.status(self.ledger, deadlines.now())

    def questions(self) -> list[Notice]:
        """The players' notes that have no answer yet. Each has a `number`, a `side` and its `text`."""
        return [notice for notice in notices.open_notices(self.ledger) if notice.kind is NoticeKind.QUESTION]

    def answer(self, number: int, text: str, password: str | None = None) -> answers.Answer:
        """Answers a question, to that player alone. The result has its `draft`, and says if it was `sent`.

        It goes at once if the mail server and its password are at hand, and else waits for the postmaster.
        """
        return answers.answer(self.ledger, number, text, password)

    def put_away(self, number: int) -> None:
        """Closes a question with no answer, or one of the postmaster's own notes."""
        notices.put_away(self.ledger, number)

    # Safe keeping

    def verify(self) -> str:
        """Checks every record, plays every week again, and says what it found. Damage raises a Refusal."""
        return self.audit().verdict()

    def audit(self) -> Audit:
        """What `verify` finds, as figures."""
        return audit.audit(self.ledger)

    def write_chronicle(self, file: PathName | None = None, progress: chronicle.Progress = None) -> Path:
        """By default in the campaign's `referee` folder. `progress` is told each week that has been read."""
        return chronicle.write_chronicle(self.ledger, Path(file) if file else None, progress)

    def backup(self, file: PathName) -> Path:
        """Writes the whole campaign to one file, for `restore`. It holds the secret: show it to no player."""
        backup.back_up(self.ledger, Path(file))
        return Path(file)


def _side(name: str | None, among: tuple[Side, ...] = tuple(Side)) -> Side | None:
    return None if name is None else side_named(name, among)


def _notes(note: str | Mapping[str, str] | None) -> dict[Side, str] | None:
    if note is None or isinstance(note, str):
        return None if note is None else dict.fromkeys(PLAYERS, note)
    return {side_named(side, PLAYERS): text for side, text in note.items()}
