import pytest

from workbench import Illegal
from workbench.filenames import file_stem, free_path


@pytest.mark.parametrize(("name", "stem"), [("../Łódź: 2/3", "łódź-2-3"), ("NUL", "nul-2")])
def test_any_name_makes_a_plain_file_name(name, stem):
    assert file_stem(name) == stem


def test_a_name_with_no_letters_needs_a_fallback():
    assert file_stem("?!", "campaign") == "campaign"
    with pytest.raises(Illegal, match="a letter or a digit"):
        file_stem("?!")


def test_a_taken_name_is_numbered_unless_the_file_is_the_same(tmp_path):
    (tmp_path / "duel.pdf").write_bytes(b"one")
    assert free_path(tmp_path / "duel.pdf", b"another").name == "duel-2.pdf"
    assert free_path(tmp_path / "duel.pdf", b"one").name == "duel.pdf"
