"""A campaign with its postmaster, real mail servers on loopback, two players and a clock that tests move."""

from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime
from itertools import count

from tests.post.mail.mail_server import PASSWORD, USER
from tests.referee.pond import found
from workbench import Campaign, Postmaster

START = datetime(2041, 3, 4, 9, 0, tzinfo=UTC)
"""A Monday. London's clocks go forward on the 31st."""
DUE = "11 March 2041 18:00"
ADDRESSES = {"Phrog": "phrog@example.org", "Tode": "tode@example.org", "referee": USER}
_IDS = count(1)


class PostRoom:
    def __init__(self, folder, office, mailbox, name="Green Pond", seed=7, **schedule):
        self.folder, self.office, self.mailbox, self.now = folder, office, mailbox, START
        campaign, smtp, imap = found(folder, name=name, seed=seed), office.settings, mailbox.settings
        campaign.set_post(email=USER)
        campaign.set_mail_server(smtp.host, smtp.port, smtp.user, smtp.security, smtp.ca_file)
        campaign.set_mailbox(imap.host, imap.port, ca_file=imap.ca_file)
        campaign.set_postmaster(**{"zone": "Europe/London", "every": "7 days", "play": True, **schedule})
        campaign.mail(next_weeks=2, due=DUE)
        self.postmaster = self.new_postmaster()
        self._read = len(office.received)

    @property
    def campaign(self):
        return Campaign.open(self.folder)

    def new_postmaster(self, *others, password=PASSWORD):
        return Postmaster(self.folder, *others, password=password, clock=lambda: self.now)

    def wait(self, **span):
        self.now += timedelta(**span)

    def round(self):
        """The mails that it sent."""
        assert [entry.text for entry in self.postmaster.round() if entry.failed] == []
        return self.sent()

    def sent(self):
        """Since the last look."""
        mails, self._read = self.office.received[self._read :], len(self.office.received)
        return mails

    def header(self, side, password=None, mailing=None):
        campaign = self.campaign
        return (
            f"Campaign: {campaign.name}\nSide: {side}\nMailing: {mailing or campaign.mailing}\n"
            f"Password: {password or campaign.password(side)}\nDice: croak\n"
        )

    def write(self, sender, body, subject="My orders", answering=None, date=None, **headers):
        mail = EmailMessage()
        mail["From"], mail["To"] = ADDRESSES.get(sender, sender), USER
        mail["Subject"] = f"Re: {answering['Subject']}" if answering else subject
        mail["Date"], mail["Message-ID"] = format_datetime(date or self.now), f"<{next(_IDS)}@example.org>"
        if answering:
            mail["In-Reply-To"] = answering["Message-ID"]
        for name, value in headers.items():
            mail[name.replace("_", "-")] = value
        mail.set_content(body)
        return mail

    def post(self, *arguments, **options):
        mail = self.write(*arguments, **options)
        self.mailbox.deliver(mail, self.now)
        return mail

    def order(self, side, orders, **options):
        return self.post(side, f"{self.header(side)}{orders}\n", **options)

    def filed(self):
        """Each side's standing orders, as their lines."""
        filed = self.campaign.post.filed().items()
        return {side: [line.text for line in orders.sheet.lines] for side, orders in filed}


def text_of(mail):
    return " ".join(mail.get_body(("plain",)).get_content().split())


def to(mails):
    names = {address: name for name, address in ADDRESSES.items()}
    return [names.get(mail["To"], mail["To"]) for mail in mails]
