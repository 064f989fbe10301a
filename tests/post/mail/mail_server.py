"""A real SMTP server on loopback, with TLS and a password. A test module imports `mail_server`."""

import socket
import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from workbench.post.mail.server import MailServer

HOST = "127.0.0.1"
USER = "referee@example.org"
PASSWORD = "open sesame"


class PostOffice:
    """`settings` reach it, `received` holds what it took, and it turns away the addresses in `refusing`.

    It answers a mail with `data_reply` or, if that is None, hangs up. `login_reply` refuses every password.
    """

    def __init__(self, settings):
        self.settings = settings
        self.password = PASSWORD
        self.reset()

    def reset(self):
        self.received, self.recipients, self.refusing = [], [], set()
        self.full, self.data_reply, self.login_reply, self.logins = False, "250 OK", None, 0

    def authenticate(self, server, session, envelope, mechanism, login):
        self.logins += 1
        right = (login.login, login.password) == (USER.encode(), PASSWORD.encode())
        return AuthResult(success=right and not self.login_reply, handled=False, message=self.login_reply)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refusing:
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.full:
            return "552 Mailbox full"
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        self.recipients += envelope.rcpt_tos
        if self.data_reply is None:
            server.transport.abort()
        return self.data_reply or "421 Gone"


@contextmanager
def serving(folder, security="starttls", certified_as=HOST, offers_tls=True):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(certified_as).configure_cert(context)
    authority.cert_pem.write_to_path(folder / "authority.pem")
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    office = PostOffice(MailServer(HOST, port, USER, security, str(folder / "authority.pem")))
    if security == "tls":
        tls = {"ssl_context": context, "auth_require_tls": False}
    else:
        tls = {"tls_context": context, "require_starttls": True} if offers_tls else {}
    controller = Controller(office, HOST, port, authenticator=office.authenticate, ready_timeout=60, **tls)
    controller.start()
    try:
        yield office
    finally:
        controller.stop()


@pytest.fixture
def mail_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("post-office")) as office:
        yield office
