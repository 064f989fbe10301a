"""The mail servers' passwords, which live in the environment or the system's keyring and nowhere else."""

import os

from workbench.errors import Refusal
from workbench.post.mail.server import MailServer

SMTP_VARIABLE, IMAP_VARIABLE = "WORKBENCH_SMTP_PASSWORD", "WORKBENCH_IMAP_PASSWORD"
_SERVICE = "Space Centurions workbench"


def stored_password(server: MailServer, variable: str) -> str | None:
    return os.environ.get(variable) or (_from_keyring(server) if server.user else None)


def keep_in_keyring(server: MailServer, password: str) -> None:
    import keyring
    from keyring.errors import KeyringError

    try:
        keyring.set_password(_SERVICE, _account(server), password)
    except KeyringError as error:
        raise _no_keyring() from error
    if _from_keyring(server) != password:
        raise _no_keyring()


def _from_keyring(server: MailServer) -> str | None:
    import keyring
    from keyring.errors import KeyringError

    try:
        return keyring.get_password(_SERVICE, _account(server))
    except KeyringError:
        return None


def _account(server: MailServer) -> str:
    return f"{server.user} at {server.host}"


def _no_keyring() -> Refusal:
    return Refusal(
        f"This computer has no keyring, or it is locked. Put the password in the variable {SMTP_VARIABLE}."
    )
