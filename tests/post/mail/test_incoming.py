import email
import html
import textwrap
from contextlib import suppress
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.orders.pond import POND, SAMPLE, meaning
from workbench.errors import Ambiguous, Refusal, Unreadable
from workbench.orders.parser import parse
from workbench.post.mail.incoming.letter import orders_text, set_aside
from workbench.post.mail.incoming.read import read_mail

ORDERS = SAMPLE + "rename Guard 2 to “Café Crème”\n"
OLD = "Campaign: Green Pond\nMailing: 2\nbuild 9 Shark\nGuard: go home\n"
MARKED = textwrap.indent(OLD, "> ")
FIELDS = "From: Referee <referee@example.org>\nSent: 3 May 2027 10:15\nTo: Phrog\nSubject: Mailing 2\n\n"
WROTE = "On Mon, 3 May 2027 at 10:15, Referee <referee@example.org> wrote:"
LETTERS = {
    "quote below": f"{ORDERS}\n{WROTE}\n\n{MARKED}",
    "quote above": f"{WROTE}\n{MARKED}{ORDERS}",
    "wrapped attribution": f"{ORDERS}\n{WROTE.replace('<', '<' + chr(10))}\n\n{MARKED}",
    "russian": f'{ORDERS}03.05.2027 10:15 "Referee" <\nreferee@example.org> написал:\n\n{MARKED}',
    "unmarked quote": f"{ORDERS}\n{WROTE}\n\n{OLD}",
    "fields": f"{ORDERS}\n{'_' * 32}\n{FIELDS}{OLD}",
    "divider": f"{ORDERS}\n\n----- Original Message -----\n{FIELDS}{OLD}",
    "phone": f"{ORDERS}\nSent from my phone\n\n{WROTE}\n\n{MARKED}",
    "greeting": f"Dear referee,\n\nOn reflection I shall build up.\nIf I may: a word first.\n\n{ORDERS}",
    "sign-off": f"{ORDERS}\nBest regards,\nThe Phrog admiral\nTel: 555 0100\n",
    "signature": f"{ORDERS}-- \nPond Wargames Club\nhttp://example.org\n",
    "bare name": f"{ORDERS}\nPhrog High Command\n",
    "after end": f"{ORDERS}end\nThat is all, and good night.\n",
    "mark in the middle": ORDERS.replace("build 4", "\ufeffbuild 4"),
}


def mail(body, subtype="plain", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "Phrog <phrog@example.org>", "Re: Grüner Teich"
    message.set_content(body, subtype=subtype, **options)
    return message


def read(data):
    (incoming,) = read_mail(data if isinstance(data, bytes) else data.as_bytes(), "reply.eml")
    return meaning(incoming.text)


def as_html(text, line="<div>{}</div>"):
    return "\n".join(line.format(html.escape(words) or "&nbsp;") for words in text.splitlines())


@pytest.mark.parametrize("shape", LETTERS)
def test_a_letter_gives_its_orders_whether_pasted_or_mailed(shape):
    letter = LETTERS[shape]
    assert read(letter.encode()) == read(mail(letter)) == meaning(ORDERS)
    assert orders_text(orders_text(letter)) == orders_text(letter)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_every_encoding_gives_the_same_orders(encoding):
    assert read(ORDERS.replace("\n", "\r\n").encode(encoding)) == meaning(ORDERS)


@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
def test_every_transfer_encoding_gives_the_same_orders(cte, charset):
    assert read(mail(ORDERS, cte=cte, charset=charset)) == meaning(ORDERS)


def test_a_declared_charset_is_believed_and_an_unknown_one_is_not():
    assert read(mail("Press: Привет", charset="koi8-r"))[3] == ("Привет",)
    assert read(mail("Press: Привет").as_bytes().replace(b'"utf-8"', b'"no-such"'))[3] == ("Привет",)


@pytest.mark.parametrize(
    ("charset", "data", "words"),
    [
        ("utf-8", "Grüße aus Łódź".encode() + b" \xff", "Grüße aus Łódź \ufffd"),
        ("iso-8859-1", b"\x93Ni\xf1o\x94", "“Niño”"),
        ("iso-8859-15", b"5 \xa4", "5 €"),
        ("windows-1252", "Ã©".encode("cp1252"), "Ã©"),
        ("us-ascii", "Niño".encode(), "Niño"),
        ("us-ascii", b"Ni\xf1o", "Niño"),
    ],
)
def test_a_mail_is_read_in_its_charset_and_one_bad_byte_spoils_only_itself(charset, data, words):
    head = f"Content-Type: text/plain; charset={charset}\n\nPress: ".encode()
    assert read(head + data + b"\n")[3] == (words,)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_mail_that_an_editor_saved_again_is_still_a_mail(encoding):
    assert read(mail(ORDERS, cte="8bit").as_bytes().decode().encode(encoding)) == meaning(ORDERS)


def test_a_line_that_begins_with_from_does_not_split_a_mailbox():
    box = b"From a@example.org Mon May  3 10:15:00 2027\nSubject: x\n\nReferee:\nFrom Rana with love\n"
    assert read(box)[2] == read(box.replace(b"\nFrom", b"\n>From"))[2] == ("From Rana with love",)


def test_the_sender_and_subject_are_kept():
    (incoming,) = read_mail(mail(ORDERS).as_bytes(), "x")
    assert (incoming.envelope.sender, incoming.envelope.subject) == ("phrog@example.org", "Re: Grüner Teich")


@pytest.mark.parametrize(
    "page",
    [
        f"{as_html(ORDERS)}<div>{html.escape(WROTE)}<blockquote type=cite>{as_html(OLD)}</blockquote></div>",
        f"<style>p {{a: b}}</style>{as_html(ORDERS + FIELDS + OLD, '<p><span>{}<o:p></o:p></span></p>')}",
        f"{as_html(ORDERS, '{}<br>')}<div class=yahoo_quoted><div>{as_html(OLD)}</div></div>",
        f"<pre>{html.escape(ORDERS)}</pre>",
    ],
    ids=["blockquote", "paragraphs", "breaks", "pre"],
)
def test_html_alone_gives_the_same_orders(page):
    assert read(mail(page, "html")) == meaning(ORDERS)


def test_plain_and_html_together_are_read_once():
    message = mail(ORDERS)
    message.add_alternative(as_html(ORDERS), subtype="html")
    assert read(message) == meaning(ORDERS)


@pytest.mark.parametrize("delsp", ["yes", "no"])
def test_flowed_lines_are_joined(delsp):
    joint = "  \n" if delsp == "yes" else " \n"
    flowed = "\n".join(joint.join(textwrap.wrap(line, 60)) for line in ORDERS.split("\n"))
    typed_space = flowed.replace("as Eyes\n", "as Eyes \n")
    assert read(mail(typed_space, params={"format": "flowed", "delsp": delsp})) == meaning(ORDERS)


@pytest.mark.parametrize("body", ["Orders attached.", f"Hi!\n{MARKED}", ORDERS, ORDERS.partition("\n\n")[0]])
def test_orders_may_be_attached_and_the_name_is_never_a_path(body, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    message = mail(body)
    message.add_attachment(ORDERS.encode("utf-16"), "application", "octet-stream", filename="../orders.txt")
    message.add_attachment(OLD, filename="report.txt")
    assert read(message) == meaning(ORDERS)
    assert not [*tmp_path.iterdir(), *tmp_path.parent.glob("orders.txt")]


def test_the_header_may_be_in_the_body_and_the_orders_attached():
    header, _, orders = ORDERS.partition("\n\n")
    message = mail(header)
    message.add_attachment(orders + "end\n", filename="orders.txt")
    assert read(message) == meaning(ORDERS)


def test_two_different_sets_of_orders_are_refused():
    message = mail(ORDERS)
    message.add_attachment(OLD, filename="orders.txt")
    with pytest.raises(Ambiguous, match="different orders in the body and in"):
        read(message)


def test_orders_in_a_word_processors_file_are_not_passed_over():
    message = mail("Side: Phrog")
    message.add_attachment(b"PK", "application", "octet-stream", filename="orders.docx")
    with pytest.raises(Unreadable, match=r"orders\.docx"):
        read(message)


@pytest.mark.parametrize("letter", [f"Hello\n\n{WROTE}\n{MARKED}", f"Same again.\n\n{FIELDS}{OLD}"])
def test_orders_only_in_quoted_text_are_refused(letter):
    for data in (letter.encode(), mail(letter)):
        with pytest.raises(Unreadable, match=r"reply\.eml: The only orders are in quoted text"):
            read(data)


def test_a_mailbox_gives_each_mail_that_holds_orders():
    envelope = b"From phrog@example.org Mon May  3 10:15:00 2027\n"
    box = b"\n".join(envelope + mail(body).as_bytes() for body in (ORDERS, "How are you?", "concede"))
    assert [meaning(one.text) for one in read_mail(box, "box")] == [meaning(ORDERS), meaning("concede")]


def mailbox(*letters):
    messages = [mail(body) for _, body in letters]
    for message, (sender, _) in zip(messages, letters, strict=True):
        message.replace_header("From", f"{sender}@example.org")
    return b"\n".join(b"From x@example.org Mon May  3 10:15:00 2027\n" + m.as_bytes() for m in messages)


def test_a_reply_that_only_quotes_the_mailboxs_orders_is_passed_over():
    thanks = f"Got them.\n\n{WROTE}\n{textwrap.indent(ORDERS, '> ')}"
    (only,) = read_mail(mailbox(("phrog", ORDERS), ("referee", thanks)), "box")
    assert (meaning(only.text), set_aside(only.text)) == (meaning(ORDERS), ())


def test_each_mail_of_a_mailbox_stands_alone():
    sound, quoting = read_mail(mailbox(("phrog", ORDERS), ("tode", f"{WROTE}\n{MARKED}")), "box")
    assert (meaning(sound.text), sound.refusal) == (meaning(ORDERS), None)
    assert "only orders are in quoted text" in str(quoting.refusal)
    assert quoting.envelope.sender == "tode@example.org"


def test_a_wrapped_line_that_starts_with_on_is_no_reply_header():
    letter = "Convoy: load 4 GU; colonise 217, 231, Rana; go to Hyla Cinerea; go home;\nOn meeting retreat\n"
    assert read(f"{letter}{MARKED}".encode()) == meaning(letter.replace(";\n", "; "))


@pytest.mark.parametrize("letter", ["build 1 Moa\nSide: Phrog", "Side: Phrog\nThanks,\n-- \nbuild 1 Moa"])
def test_an_order_in_a_greeting_or_signature_is_still_read(letter):
    assert meaning(orders_text(letter))[1] == meaning("build 1 Moa")[1]


@pytest.mark.parametrize("slip", ["Conced", "frobnicate the lot", "Convoy go to Rana"])
def test_a_last_line_that_is_no_signature_is_an_error_on_its_own_line(slip):
    errors = parse(orders_text(f"Hi,\n{MARKED}Side: Phrog\n\n{slip}"), POND).errors
    assert [(problem.line, problem.text) for problem in errors] == [(8, slip)]


def test_what_is_set_aside_can_be_listed():
    assert set_aside(orders_text("Hello,\nconcede\n\nCheers,\nPhrog")) == ("Hello,", "Cheers,", "Phrog")


def test_the_limit_on_orders_does_not_count_quoted_mail():
    assert read((ORDERS + MARKED * 6000).encode()) == meaning(ORDERS)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"x" * (25 * 2**20 + 1), "25 MB"),
        (b"x" * 2**21, "1 MB"),
        (b"x\n" * 20_001, "20,000"),
        (b"%PDF-1", "not text"),
        (b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\n" * 200_000, "1,000 parts"),
        (b"From a Mon 10:15\nSubject: x\n\nconcede\n" * 1_001, "1,000 mails"),
        (b"Content-Type: message/rfc822\n\n" * 21 + b"\nconcede", "20 deep"),
        (b"Content-Type: text/plain" + b"; a=b" * 1_000_000 + b"\n\nconcede", "4,000 characters"),
    ],
    ids=["message", "orders", "lines", "pdf", "parts", "mails", "depth", "header"],
)
def test_what_is_past_a_limit_is_refused(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)


def rich_mail():
    message = mail(LETTERS["quote below"], params={"format": "flowed"})
    message.add_alternative(as_html(ORDERS), subtype="html")
    message.add_attachment("Press: é", filename="é.txt")
    for number, part in enumerate(part for part in message.walk() if part.is_multipart()):
        part.set_boundary(f"boundary{number}")
    return message.as_bytes()


RICH = rich_mail()


@pytest.mark.slow
@settings(max_examples=200)
@given(
    st.lists(st.tuples(st.integers(0, 400) | st.integers(0, len(RICH)), st.binary(max_size=4)), max_size=8)
)
def test_a_mangled_mail_is_read_or_refused(changes):
    data = RICH
    for index, new in changes:
        data = data[:index] + new + data[index + 2 :]
    with suppress(Refusal):
        assert all(incoming.text.encode("utf-8") for incoming in read_mail(data, "x"))


def test_a_garbled_parameter_is_refused_unless_this_python_can_read_it():
    mail = b"Subject: x\nContent-Type: text/plain; name*=a; name*1=b\n\nconcede"
    try:
        email.message_from_bytes(mail).get_filename()
    except TypeError:
        with pytest.raises(Unreadable, match="damaged"):
            read(mail)
    else:
        assert [incoming.text.strip() for incoming in read_mail(mail, "x")] == ["concede"]
