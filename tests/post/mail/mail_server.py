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
    """`settings` reach it, `received` holds what it took, and it turns away the addresses in `refusing`."""

    def __init__(self, settings):
        self.settings = settings
        self.password = PASSWORD
        self.received = []
        self.recipients = []
        self.refusing = set()
        self.full = False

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
        return "250 OK"


def _authenticate(server, session, envelope, mechanism, login):
    return AuthResult(
        success=(login.login, login.password) == (USER.encode(), PASSWORD.encode()), handled=False
    )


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
    controller = Controller(office, HOST, port, authenticator=_authenticate, ready_timeout=60, **tls)
    controller.start()
    try:
        yield office
    finally:
        controller.stop()


@pytest.fixture
def mail_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("post-office")) as office:
        yield office
