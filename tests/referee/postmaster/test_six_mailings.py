"""Two scripted players and a postmaster that is killed at random. The referee only makes one ruling."""

import os
import random
import re
import signal
import sys
from collections import Counter
from datetime import timedelta
from itertools import count

import pytest

from tests.referee.pond import sql
from tests.referee.postmaster.post_room import text_of, to

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*fork")]

MOMENTS = {"sqlite3.connect", "os.rename", "smtplib.send", "imaplib.send"}
"""Audit events. A kill at one of them comes between two steps that could not be taken as one."""


class War:
    def __init__(self, room):
        self.room, self.chance, self.kills = room, random.Random(15), 0
        self.mail = {"Phrog": {}, "Tode": {}, "referee": {}}

    def round(self, moments=60):
        """Killed twice if it lasts, and then left in peace. Gives what is new, as mail programs show it."""
        for _ in range(2):
            self.kills += self._killed_at(self.chance.randrange(moments))
        new = []
        for mail in self.room.round():
            if mail is self.mail[to([mail])[0]].setdefault(mail["Message-ID"], mail):
                new.append(mail)
        for mail in (mail for mail in new if to([mail]) == ["referee"]):
            self.room.mailbox.deliver(mail, self.room.now)
        return new

    def _killed_at(self, moment):
        if child := os.fork():
            status = os.waitpid(child, 0)[1]
            assert status in (0, signal.SIGKILL)
            return status != 0
        try:
            passed = count()
            sys.addaudithook(
                lambda event, _: (
                    event in MOMENTS and next(passed) == moment and os.kill(os.getpid(), signal.SIGKILL)
                )
            )
            os._exit(any(entry.failed for entry in self.room.new_postmaster().round()))
        finally:
            os._exit(2)

    def packet(self, side):
        return [mail for mail in self.mail[side].values() if mail.is_multipart()][-1]

    def form(self, side, orders):
        form = next(
            part for part in self.packet(side).iter_attachments() if part.get_filename() == "orders.txt"
        )
        return form.get_content().replace("\r\n", "\n").replace("\nend", f"\n{orders}\nend")

    def reply(self, side, orders, answering=None, **options):
        answering = answering or self.packet(side)
        quote = re.sub("(?m)^", "> ", answering.get_body(("plain",)).get_content())
        body = f"Hello,\n\n{self.form(side, orders)}\nOn Monday, the referee wrote:\n{quote}"
        self.room.post(side, body, answering=answering, **options)

    def both_order(self, phrog, tode):
        self.reply("Phrog", phrog)
        self.reply("Tode", tode)
        assert to(self.round()) == ["Phrog", "Tode"]

    def packets_come(self, mailing, **span):
        self.room.wait(**span or {"hours": 1})
        subjects = [mail["Subject"] for mail in self.round(moments=150)]
        assert subjects == [f"Green Pond: {side}'s report, mailing {mailing}" for side in ("Phrog", "Tode")]
        self.room.wait(days=2)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs POSIX")
def test_six_mailings_are_played_with_no_referee_but_for_one_ruling(new_room):
    room = new_room(halt_at="players")
    war = War(room)
    war.packets_come(0)

    # 1. A typo, mended after its receipt.
    war.reply("Phrog", "bild 2 Spy as Eyes")
    war.reply("Tode", "build 1 Moa as Guard")
    receipt, _ = war.round()
    assert "NOT filed" in receipt["Subject"] and "bild 2 Spy" in text_of(receipt)
    room.wait(hours=3)
    war.reply("Phrog", "build 2 Spy as Eyes", answering=receipt)
    assert "are filed" in war.round()[0]["Subject"]
    war.packets_come(1)

    # 2. Mails out of order.
    war.both_order("build 1 Emu as New", "no new orders")
    war.reply("Phrog", "build 3 Shark as Old", date=room.now - timedelta(hours=5))
    assert "NOT filed" in war.round()[0]["Subject"]
    war.packets_come(2)

    # 3. An out-of-office reply that carries the form, and a missed deadline.
    war.reply("Phrog", "Hold: colonise Rana")
    war.reply("Tode", "concede", Auto_Submitted="auto-replied")
    assert to(war.round()) == ["Phrog"]
    room.now = room.campaign.post.deadline - timedelta(hours=20)
    assert [mail["Subject"] for mail in war.round()] == ["Green Pond: Tode's orders for mailing 3 are due"]
    war.packets_come(3, hours=21)
    assert "no orders in by the deadline" in text_of(war.packet("Tode"))
    assert room.campaign.status().due == "2041-04-01T18:00:00+01:00"

    # 4. A changed UIDVALIDITY.
    room.mailbox.renumber()
    war.both_order("build 1 Moa as Picket", "build 1 Spy as Scout")
    war.packets_come(4)

    # 5. A quiet one.
    war.both_order("no new orders", "no new orders")
    war.packets_come(5)

    # 6. A battle, halted for a ruling.
    war.both_order("no new orders", "Hunter: move W1")
    room.wait(hours=1)
    (call,) = war.round()
    assert "Rule on the battle" in text_of(call)
    assert (war.round(), room.campaign.week) == ([], 12)
    assert len(room.campaign.run_week().setups) == 1
    war.packets_come(6)

    campaign = room.campaign
    assert war.kills >= 15
    assert (campaign.mailing, campaign.week, len(war.mail["referee"])) == (7, 13, 1)
    assert "the same: 12." in campaign.verify()
    assert sql(campaign, "SELECT week FROM steps WHERE kind = 'Played'") == [(n,) for n in range(2, 14)]
    assert Counter(side for (side,) in sql(campaign, "SELECT side FROM orders")) == {"Phrog": 6, "Tode": 5}
    fleets = {fleet["name"] for fleet in campaign.rows("fleets")}
    assert fleets >= {"Eyes", "Guard", "New", "Picket", "Scout"} and "Old" not in fleets
    assert set(room.mailbox.flags()) == {""}
    assert not list(room.folder.rglob(".changing-*"))
