import io
import random
import zipfile
from email import message_from_bytes, policy

import pytest

from workbench.post.mail import message
from workbench.post.mail.message import as_replacement, drafts

NOISE = random.Random(1).randbytes


def unpacked(mails):
    """As a player would: he saves each attachment, joins the pieces and opens the zips."""
    saved = {}
    for mail in mails:
        for part in message_from_bytes(mail, policy=policy.default).iter_attachments():
            name = part.get_filename().rstrip("0123456789").rstrip(".")
            saved[name] = saved.get(name, b"") + part.get_payload(decode=True)
    for name in [name for name in saved if name.endswith(".zip")]:
        with zipfile.ZipFile(io.BytesIO(saved.pop(name))) as zipped:
            saved |= {member: zipped.read(member) for member in zipped.namelist()}
    return saved


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({"report.json": b"{}" * 500_000}, 1),
        ({"report.pdf": NOISE(90_000), "chart.pdf": NOISE(90_000), "report.json": NOISE(20_000)}, 2),
        ({"report.pdf": NOISE(300_000), "chart.pdf": b"chart"}, 4),
    ],
    ids=["zipped", "shared out", "in pieces"],
)
def test_what_is_too_large_for_a_mail_is_zipped_or_split_and_nothing_is_dropped(monkeypatch, files, count):
    monkeypatch.setattr(message, "LARGEST", 200_000)
    files = {"orders.txt": b"end\n", **files}
    mails = drafts("a@example.org", "b@example.org", "Pond", "Hello\n", files)
    assert (len(mails), unpacked(mails)) == (count, files)
    assert max(len(as_replacement(mail)) for mail in mails) <= 200_000
    assert b'filename="orders.txt"' in mails[0]


@pytest.mark.slow
def test_no_mail_passes_5_mb_whatever_its_body():
    body, files = "Привет, мир\n" * 30_000, {"report.pdf": NOISE(3_700_000)}
    mails = drafts(None, None, "Pond", body, files)
    assert max(map(len, mails)) <= 5_000_000
    assert unpacked(mails) == {**files, "whole-text.txt": body.encode()}
