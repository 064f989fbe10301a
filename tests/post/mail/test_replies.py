"""What is no order: quotes and signatures in any language, and text that is crossed out or hidden."""

import base64
import quopri

import pytest

from tests.orders.pond import POND, meaning
from tests.post.mail.test_incoming import as_html, mail
from workbench.errors import Unreadable
from workbench.orders.parser import parse
from workbench.post.mail.incoming.letter import orders_text, set_aside
from workbench.post.mail.incoming.read import read_mail

NEW, OLD = "Side: Phrog\nbuild 2 Spy as Eyes\n", "Side: Phrog\nbuild 9 Shark as Old\nend\n"
QUOTE_HEADERS = [
    "Fra: Ann <ann@example.org>\nSendt: 1. maj 2027 10:00\nTil: Bo\nEmne: ordrer",
    "Lähettäjä: Ann <ann@example.org>\nLähetetty: lauantai 1. toukokuuta 2027 10.00\nAihe: käskyt",
    "Από: Ann\nΣτάλθηκε: 1 Μαΐου 2027 10:00\nΠρος: Bo\nΘέμα: διαταγές",
    "发件人：Ann <ann@example.org>\n发送时间：2027年5月1日 10:00\n主题：命令",
    "*De :* Ann\n*Envoyé :* samedi\n*Objet :* ordres",
    "Subject: orders\nFrom: ann@example.org\nTo: bo@example.org\nDate: 1 May 2027 10:00",
    "-------- Oprindelig besked --------\nFra: Ann <ann@example.org>\nDato: 01.05.2027 10.00\nTil: Bo",
    "---- On Sat, 1 May 2027 10:00 ann@example.org wrote ----",
    "2027. máj. 1. 10:00 keltezéssel Ann <ann@example.org> írta:",
    "2027年5月1日(土) 10:00 Ann <ann@example.org>:",
    "1 May 2027 Cmt, 10:00 tarihinde Ann <\nann@example.org> şunu yazdı:",
]
SIGNATURES = [
    "*-- *\nAnn Example",
    "—\nAnn, admiral of 3 fleets",
    "Med venlig hilsen\nAnn",
    "Mit freundlichen Grüßen\nAnn Beispiel\nTel. 030 555 0100",
    "Sendt fra min iPad",
    "Envoyé depuis mon iPhone",
    "Cheers 🎉\nAnn",
    "以上、よろしくお願いいたします",
    "https://example.org/pond\nour club's page",
]


def text_of(message):
    (incoming,) = read_mail(message if isinstance(message, bytes) else message.as_bytes(), "reply.eml")
    assert parse(incoming.text, POND).errors == ()
    assert orders_text(incoming.text) == incoming.text
    return incoming.text


@pytest.mark.parametrize("header", QUOTE_HEADERS, ids=range(len(QUOTE_HEADERS)))
def test_a_quote_is_known_in_any_language_and_its_orders_are_not_taken(header):
    assert meaning(text_of(mail(f"{NEW}\n{header}\n\n{OLD}"))) == meaning(NEW)
    for own in ("Forget these.\n\n", ""):
        with pytest.raises(Unreadable, match="only orders are in quoted text"):
            text_of(mail(f"{own}{header}\n\n{OLD}"))


@pytest.mark.parametrize("signature", SIGNATURES, ids=range(len(SIGNATURES)))
def test_a_signature_needs_no_end_above_it(signature):
    assert meaning(text_of(mail(f"{NEW}\n{signature}\n"))) == meaning(NEW)


@pytest.mark.parametrize(
    "slips",
    [
        "Khan: sail to Rana",
        "Take Rana with all ships",
        "Van: sail to Rana\nRear: sail to 2031\nGuard: sit\nEyes: look",
    ],
    ids=range(3),
)
def test_mistyped_orders_are_not_mistaken_for_a_signature_or_a_quote(slips):
    assert len(parse(orders_text(f"{NEW}\n{slips}\n"), POND).errors) == len(slips.splitlines())


def test_a_mistyped_order_just_above_a_quote_is_not_part_of_it():
    (error,) = parse(orders_text(f"{NEW}Raiders: sail to Tode\n{QUOTE_HEADERS[0]}\n\n{OLD}"), POND).errors
    assert error.text == "Raiders: sail to Tode"


@pytest.mark.parametrize(
    "message",
    [
        mail(f"{NEW}\n{QUOTE_HEADERS[0]}\n\nAny guard?\n\nbuild 1 Moa\nend\n"),
        mail(f"{as_html(NEW)}<blockquote>build 1 Moa</blockquote><div>end</div>", "html"),
    ],
    ids=["below a quote", "in a blockquote"],
)
def test_an_order_that_is_passed_over_is_listed_for_the_receipt(message):
    assert set_aside(text_of(message)) == ("Quoted, and so passed over: build 1 Moa",)


@pytest.mark.parametrize(
    "unseen",
    [
        "<s>{}</s>",
        "<strike><b>{}</b></strike>",
        "<del>{}</del>",
        '<span style="text-decoration: underline line-through">{}</span>',
        '<div style="DISPLAY:none"><p>{}</p></div>',
        "<p hidden>{}</p>",
        '<span style="visibility:hidden">{}</span>',
        '<span style="font-size:0px">{}</span>',
        '<span style="opacity:0">{}</span>',
        '<font color="#FFF">{}</font>',
        '<div style="background-color:navy"><span style="color:#000080">{}</span></div>',
        "<style>span.x1 {{text-decoration: line-through}}</style><span class='a x1'>{}</span>",
    ],
)
def test_text_that_is_crossed_out_or_unseen_is_no_order_though_the_plain_form_has_it(unseen):
    message = mail(f"build 9 Shark\n{NEW}")
    message.add_alternative(f"<div>{unseen.format('build 9 Shark')}</div>{as_html(NEW)}", subtype="html")
    text = text_of(message)
    assert meaning(text) == meaning(NEW)
    assert set_aside(text) == ("Crossed out or hidden, and so passed over: build 9 Shark",)


@pytest.mark.parametrize(
    "page",
    [
        "Side: Phrog<br>build <s>3</s> 2 Spy as Eyes",
        f'<div style="background:black;color:white">{as_html(NEW)}</div>',
        f'<div style="caret-color: rgb(255, 255, 255); color: rgb(255, 255, 255)">{as_html(NEW)}</div>',
        f'<div style="font-size:0"><div style="font-size:14px">{as_html(NEW)}</div></div>',
    ],
    ids=range(4),
)
def test_what_the_writer_could_see_is_read(page):
    assert meaning(text_of(mail(page, "html"))) == meaning(NEW)


@pytest.mark.parametrize(
    "kind", ["message/rfc822", "application/octet-stream", "text/plain", "application/x-unknown"]
)
@pytest.mark.parametrize(
    ("cte", "encode"),
    [("8bit", bytes), ("base64", base64.encodebytes), ("quoted-printable", quopri.encodestring)],
)
def test_every_attached_mail_is_read_whatever_its_declared_type(kind, cte, encode):
    head = f'--b\nContent-Type: {kind}; name="Orders.EML"\nContent-Transfer-Encoding: {cte}\n\n'.encode()
    texts = [f"{NEW}Press: Grüße = hello\n", OLD]
    inner = b"".join(head + encode(mail(text).as_bytes()) + b"\n" for text in texts)
    outer = b"From: a@example.org\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nBoth attached.\n"
    assert [meaning(one.text) for one in read_mail(outer + inner + b"--b--\n", "x")] == [*map(meaning, texts)]


def test_html_with_too_many_styles_is_refused():
    page = "".join(f'<b class="a{number}">x</b>' for number in range(2_001))
    with pytest.raises(Unreadable, match="2,000 styles"):
        text_of(mail(page, "html"))
