import pytest

from tests.post.views import midgame
from workbench.errors import Unreadable
from workbench.post.report.file import read_report, report_json


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_report_reads_back_as_the_view_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "report.json"
    path.write_bytes(report_json(midgame()).decode().encode(encoding))
    assert read_report(path) == midgame()


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda _: b'{"format": 99, "unheard of": 1}', "format 99, and this workbench reads up to format 2"),
        (lambda data: data[:5000], "is damaged"),
        (lambda _: b"", "is damaged"),
        (lambda _: b"%PDF-1.4", "is not a packet's report.json"),
        (lambda _: b'{"format": 1, "x":' + b"[" * 200_000, "is damaged"),
        (lambda data: data.replace(b'"side":"Phrog"', b'"side":"Newt"'), "Newt"),
        (lambda data: data.replace(b'"type":"Moa"', b'"type":"Dodo"'), 'no ship type "Dodo"'),
        (lambda data: data.replace(b'"home_of":"Phrog",', b""), "no home star"),
        (lambda data: data.replace(b'"at":[', b'"at":[999', 1), "off the chart"),
    ],
)
def test_a_newer_or_damaged_report_is_refused_by_name(tmp_path, spoil, why):
    path = tmp_path / "report.json"
    path.write_bytes(spoil(report_json(midgame())))
    with pytest.raises(Unreadable, match=why) as refusal:
        read_report(path)
    assert str(path) in str(refusal.value)
