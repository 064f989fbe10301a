"""A real IMAP server on loopback: Debian's Dovecot, with TLS, a password and one Maildir."""

import getpass
import grp
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest
import trustme

from tests.post.mail.mail_server import HOST, PASSWORD, USER
from workbench.post.mail.server import MailServer

CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = {host}
ssl = required
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
mail_location = maildir:{folder}/mail
auth_failure_delay = 0
first_valid_uid = 1
default_internal_user = {owner}
default_internal_group = {group}
default_login_user = {owner}
passdb {{
  driver = static
  args = password=%{{env:MAILBOX_PASSWORD}}
}}
userdb {{
  driver = static
  args = uid={owner} gid={group} home={folder}/mail
}}
import_environment = $import_environment MAILBOX_PASSWORD
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


class Mailbox:
    """`settings` reach it. Mail is put straight into its Maildir, as a delivery agent would."""

    def __init__(self, folder, settings, plain_port, owner):
        self.folder, self.settings, self.plain_port = folder / "mail", settings, plain_port
        self._log, self._owner, self._numbers = folder / "log", owner, count(1)
        self.empty()

    def empty(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        for path in (self.folder, *(self.folder / name for name in ("new", "cur", "tmp"))):
            path.mkdir()
            os.chown(path, self._owner.pw_uid, self._owner.pw_gid)

    def deliver(self, mail, arrived=None):
        path = self.folder / "tmp" / f"{1_000_000 + next(self._numbers)}.test.host"
        path.write_bytes(mail if isinstance(mail, bytes) else mail.as_bytes())
        os.chown(path, self._owner.pw_uid, self._owner.pw_gid)
        if arrived:
            os.utime(path, (arrived.timestamp(),) * 2)
        path.rename(self.folder / "new" / path.name)

    def renumber(self):
        """As after a move to another server: a new UIDVALIDITY, and other UIDs."""
        for path in self.folder.glob("dovecot*"):
            if "uidvalidity" not in path.name:
                path.unlink()
        self.deliver(b"Subject: moved\n\nYour mailbox has moved.")
        max((self.folder / "new").iterdir()).rename(self.folder / "new" / f"{next(self._numbers)}.test.host")

    def failed_logins(self, awaited=0):
        """The log is written a moment after the answer."""
        for _ in range(600):
            if (failures := self._log.read_text(encoding="utf-8").count("auth failed")) >= awaited:
                break
            time.sleep(0.05)
        return failures

    def flags(self):
        """Each mail's. A Maildir keeps them at the end of the file's name, S for seen and T for deleted."""
        files = (path for name in ("new", "cur") for path in (self.folder / name).iterdir())
        return [path.name.partition(":2,")[2] for path in files]


def _free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving_imap():
    program = shutil.which("dovecot", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        pytest.skip("needs Dovecot: apt-get install dovecot-imapd")
    owner = pwd.getpwnam("nobody" if os.geteuid() == 0 else getpass.getuser())
    # Not under pytest's own folder, which the server's user may not enter.
    with tempfile.TemporaryDirectory(prefix="imap-", ignore_cleanup_errors=True) as name:
        folder, authority, port, plain_port = Path(name), trustme.CA(), _free_port(), _free_port()
        folder.chmod(0o755)
        authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        authority.cert_pem.write_to_path(folder / "authority.pem")
        names = {"owner": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name}
        text = CONFIGURATION.format(folder=folder, host=HOST, port=port, plain_port=plain_port, **names)
        (folder / "dovecot.conf").write_text(text, encoding="utf-8")
        mailbox = Mailbox(
            folder, MailServer(HOST, port, USER, "tls", str(folder / "authority.pem")), plain_port, owner
        )
        command = [program, "-F", "-c", folder / "dovecot.conf"]
        with subprocess.Popen(command, env={**os.environ, "MAILBOX_PASSWORD": PASSWORD}) as server:
            try:
                _wait_for(server, port)
                yield mailbox
            finally:
                server.terminate()


def _wait_for(server, port):
    for _ in range(1200):
        assert server.poll() is None, "Dovecot did not start"
        with suppress(OSError), socket.create_connection((HOST, port)):
            return
        time.sleep(0.05)
    raise TimeoutError("Dovecot does not listen")
