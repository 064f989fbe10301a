import os

import pytest

from workbench.files import decode, legible, write_file

TEXTS = ["Niño", "Ærø", "«Øst»", "£5 °", 'name = "Müller – ½ €5"\n', "a = 1\n" * 50_000 + "é\n"]


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_as_it_was_saved_however_short_or_long(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_mark(encoding):
    assert decode("build 1 Spy as Niño".encode(encoding)) == "build 1 Spy as Niño"


@pytest.mark.parametrize("text", ["", "build 1 Moa\n\x1a"])
def test_an_empty_file_and_one_from_dos_are_text(text):
    assert decode(text.encode()) == text


def test_a_half_decoded_argument_is_read():
    assert [legible(text) for text in ("Ni\udcf1o", "Łódź", "x\ud800")] == ["Niño", "Łódź", "x?"]


def test_writing_a_file_clears_the_draft_that_a_killed_program_left(tmp_path):
    old, fresh = tmp_path / ".a[1].txt.00.draft", tmp_path / ".a[1].txt.11.draft"
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    write_file(tmp_path / "a[1].txt", b"x")
    assert sorted(path.name for path in tmp_path.iterdir()) == [fresh.name, "a[1].txt"]
