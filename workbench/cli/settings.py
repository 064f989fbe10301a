"""The command that shows and sets what the referee chooses outside the game."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.cli.arguments import Folder, opened
from workbench.errors import Illegal

if TYPE_CHECKING:
    from workbench.post.mail.server import MailServer
    from workbench.referee.campaign import Campaign

commands = typer.Typer()

_SMTP, _IMAP, _POSTMASTER = "The server that sends", "The server that keeps your mail", "The postmaster"


def _option(panel: str, about: str, metavar: str | None = None) -> object:
    return typer.Option(help=about, metavar=metavar, rich_help_panel=panel)


@commands.command()
def settings(
    folder: Folder,
    side: Annotated[str | None, typer.Option(help="Whose address or password to set.")] = None,
    email: Annotated[str | None, typer.Option(help="That side's address, or with no side your own.")] = None,
    password: Annotated[str | None, typer.Option(help="A new password for that side's orders.")] = None,
    paper: Annotated[str | None, typer.Option(help="Letter or A4.")] = None,
    keep_password: Annotated[
        bool,
        typer.Option("--keep-password", help="Ask for the servers' password, and put it in the keyring."),
    ] = False,
    smtp_host: Annotated[str | None, _option(_SMTP, "Its name.")] = None,
    smtp_port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="587.", rich_help_panel=_SMTP)
    ] = None,
    smtp_user: Annotated[str | None, _option(_SMTP, "Usually your address.")] = None,
    smtp_tls: Annotated[bool | None, _option(_SMTP, "TLS from the start, as on port 465.")] = None,
    smtp_ca_file: Annotated[Path | None, _option(_SMTP, "A private server's certificate.")] = None,
    imap_host: Annotated[str | None, _option(_IMAP, "Its name.")] = None,
    imap_port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="993.", rich_help_panel=_IMAP)
    ] = None,
    imap_user: Annotated[str | None, _option(_IMAP, "By default the same as for sending.")] = None,
    imap_tls: Annotated[bool | None, _option(_IMAP, "TLS from the start, as on any port but 143.")] = None,
    imap_ca_file: Annotated[Path | None, _option(_IMAP, "A private server's certificate.")] = None,
    imap_folder: Annotated[str | None, _option(_IMAP, "Where the players' mail arrives: INBOX.")] = None,
    zone: Annotated[str | None, _option(_POSTMASTER, "Such as Europe/London.")] = None,
    every: Annotated[str | None, _option(_POSTMASTER, 'From deadline to deadline: "7 days".', "SPAN")] = None,
    remind: Annotated[str | None, _option(_POSTMASTER, "So long before the deadline.", "SPAN")] = None,
    grace: Annotated[str | None, _option(_POSTMASTER, "After the deadline.", "SPAN")] = None,
    delay: Annotated[
        str | None, _option(_POSTMASTER, "For second thoughts, once both are in.", "SPAN")
    ] = None,
    play: Annotated[bool | None, _option(_POSTMASTER, "Run each mailing and send its packets.")] = None,
    stand_in: Annotated[
        str | None, _option(_POSTMASTER, "For a late side: old-orders, admiral or wait.")
    ] = None,
    halt_at: Annotated[
        str | None, _option(_POSTMASTER, "Your battles: none, all, players, stars or large.")
    ] = None,
    deadline: Annotated[str | None, _option(_POSTMASTER, "Move the open mailing's deadline.", "TIME")] = None,
) -> None:
    """Show or set the addresses, passwords, paper, mail servers and postmaster."""
    from workbench.post.mail.server import MailServer
    from workbench.referee.settings import Settings, schedule_with
    from workbench.rules.sides import PLAYERS, side_named

    if password is not None and side is None:
        raise typer.BadParameter("--password goes with --side")
    campaign = opened(folder)
    post = campaign.post
    server = _changed(
        "smtp", post.server, MailServer(""), smtp_host, smtp_port, smtp_user, smtp_tls, smtp_ca_file
    )
    sender = server or post.server or MailServer("")
    usual = MailServer("", 993, sender.user, "tls", sender.ca_file)
    mailbox = _changed("imap", post.mailbox, usual, imap_host, imap_port, imap_user, imap_tls, imap_ca_file)
    schedule = schedule_with(post.schedule, zone, every, remind, grace, delay, play, stand_in, halt_at)
    whose, changed = (
        side_named(side, PLAYERS) if side else None,
        schedule if schedule != post.schedule else None,
    )
    wanted = Settings(whose, email, password, paper, server, mailbox, imap_folder, changed, deadline)
    if wanted != Settings(whose):
        post.change_settings(wanted)
    if keep_password:
        post.keep_password(typer.prompt("The mail servers' password", hide_input=True))
    _show(campaign)


def _changed(
    flag: str,
    stored: "MailServer | None",
    usual: "MailServer",
    host: str | None,
    port: int | None,
    user: str | None,
    tls: bool | None,
    ca_file: Path | None,
) -> "MailServer | None":
    """None if no option is given. What is left out stays as it is, unless the host is a new one."""
    from workbench.post.mail.server import MailServer

    if all(option is None for option in (host, port, user, tls, ca_file)):
        return None
    if host is None and stored is None:
        raise Illegal(f"No such server is set yet. Give --{flag}-host too.")
    old = stored if stored and host in (None, stored.host) else usual
    if tls is None:
        tls = old.security == "tls" if port in (None, old.port) else usual.security == "tls" and port != 143
    return MailServer(
        old.host if host is None else host,
        port or old.port,
        old.user if user is None else user or None,
        "tls" if tls else "starttls",
        str(ca_file.absolute()) if ca_file else old.ca_file,
    )


def _show(campaign: "Campaign") -> None:
    from workbench.referee.post.deadlines import span_text, zone_of
    from workbench.rules.sides import PLAYERS

    post = campaign.post
    for player in PLAYERS:
        print(f"{player}: {post.address(player) or 'no address'}, password {campaign.password(player)}")
    print(f"Referee: {post.address(None) or 'no address'}, {post.paper} paper")
    print(f"Mail server: {_described(post.server)}")
    print(f"Mailbox: {_described(post.mailbox)}{f', folder {post.mailbox_folder}' if post.mailbox else ''}")
    plan = post.schedule
    print(
        f"Deadlines: zone {zone_of(plan).key}, interval {span_text(plan.every)}, "
        f"reminder {span_text(plan.remind)}, grace {span_text(plan.grace)}"
    )
    print(
        f"Postmaster: {'plays' if plan.play else 'does not play'}, delay {span_text(plan.delay)}, "
        f"stand-in {plan.stand_in}, halts at battles: {plan.halt_at}"
    )
    for warning in post.settings_warnings:
        print(warning, file=sys.stderr)


def _described(server: "MailServer | None") -> str:
    if server is None:
        return "none"
    security = "TLS" if server.begins_with_tls else "STARTTLS"
    return f"{server}, {security}{f', as {server.user}' if server.user else ''}"
