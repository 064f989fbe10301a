"""Whether the postmaster has all that it needs, and the Test of both servers."""

from collections.abc import Iterable

from workbench.errors import Illegal, Refusal
from workbench.ledger.ledger import Ledger
from workbench.post.mail.imap import mail_folder
from workbench.post.mail.message import mailbox_of
from workbench.post.mail.smtp import try_login
from workbench.referee import outtray
from workbench.referee.post import outgoing, sending


def check_set_up(ledger: Ledger, others: Iterable[Ledger] = ()) -> None:
    record = ledger.register
    needs = {
        "the server that sends mail (SMTP)": record.server,
        "the server that keeps your mail (IMAP)": record.post.mailbox,
        "your own address": mailbox_of(outgoing.address_of(record, None)),
    }
    if lacking := [what for what, given in needs.items() if not given]:
        raise Illegal(
            f"The postmaster needs {' and '.join(lacking)}. See the Mail page, or workbench settings."
        )
    outtray.check_addresses(record)
    for other in others:
        if (other.register.secret, other.world.name) == (record.secret, ledger.world.name):
            raise Illegal(
                f"It is a copy of the campaign in {other.folder}, so the postmaster leaves it alone."
            )


def try_servers(ledger: Ledger, password: str | None = None) -> list[str]:
    """Signs in to each server that is set. It sends nothing, and reads no mail."""
    record, lines, works = ledger.register, [], True
    if record.server is None and record.post.mailbox is None:
        raise Illegal("No mail server is set up, so there is nothing to test.")
    for server, fetching in ((record.server, False), (record.post.mailbox, True)):
        job = "Fetching" if fetching else "Sending"
        if server is None:
            lines.append(f"{job} is not set up.")
            continue
        secret = password or sending.password_for(record, fetching=fetching)
        try:
            if fetching:
                with mail_folder(server, secret, record.post.folder):
                    pass
            else:
                try_login(server, secret)
            lines.append(f"{job} works, through {server}.")
        except Refusal as refusal:
            lines.append(f"{job} does not work. {refusal}")
            works = False
    if not works:
        raise Refusal("\n".join(lines))
    return lines
