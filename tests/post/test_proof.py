import re
import runpy

import msgspec
import pytest
from msgspec.structs import replace

from tests.post.views import KEY, PHROG, TODE, WORDS, midgame, opening, with_letter
from workbench.errors import Refusal
from workbench.files import shipped
from workbench.intel.view import PlayerView
from workbench.post.proof import rolls_in, sealed, verify_report
from workbench.post.report.file import report_json
from workbench.rules.dice import key_hash

OTHER_KEY = bytes(32)


def with_dice(view, **changes):
    return with_letter(view, dice=replace(view.letter.dice, **changes))


def with_roll(view, roll, **changes):
    before, after = (msgspec.json.encode(one) for one in (roll, replace(roll, **changes)))
    return msgspec.json.decode(report_json(view).replace(before, after), type=PlayerView)


def quiet():
    return replace(midgame(), weeks=())


def test_a_true_report_passes_and_says_how_many_dice_were_the_referees():
    verdict = verify_report(midgame(), opening())
    assert "The report of mailing 0 promised this key." in verdict
    assert "Rolls that the key and words give: 4 of 5." in verdict
    assert "The referee's own dice, which cannot be checked: 1 roll.\n  week 2 damage: 4" in verdict
    assert 'Tode\'s dice words: "Łódź warts"' in verdict


@pytest.mark.parametrize("label", ["week 1 tie", "week 1 hits", "week 1 damage", "week 2 hits"])
def test_a_changed_roll_fails_in_an_event_or_a_battle(label):
    roll = next(roll for roll in rolls_in(midgame()) if roll.label == label)
    with pytest.raises(Refusal, match=f'"{label}" is reported as {roll.value % 6 + 1}, but .* {roll.value}'):
        verify_report(with_roll(midgame(), roll, value=roll.value % 6 + 1))


def test_a_roll_passed_off_as_a_real_die_is_counted_and_named():
    view = with_roll(midgame(), rolls_in(midgame())[0], value=6, by_hand=True)
    assert "cannot be checked: 2 rolls.\n  week 1 tie: 6" in verify_report(view)


def test_even_a_real_die_has_six_faces():
    with pytest.raises(Refusal, match="which no die shows"):
        verify_report(with_roll(midgame(), rolls_in(midgame())[-1], value=7))


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"key": OTHER_KEY.hex()}, "does not match its hash"),
        ({"key": OTHER_KEY.hex(), "key_hash": key_hash(OTHER_KEY)}, "seal does not match"),
        ({"key": "frog"}, "not 64 hex digits"),
        ({"key": None}, "reveals no key"),
        ({"words": (WORDS[0], (TODE, "warts"))}, "seal does not match"),
        ({"words": ((PHROG, WORDS[1][1]), (TODE, WORDS[0][1]))}, "seal does not match"),
        ({"words": ()}, "seal does not match"),
        ({"next_hash": key_hash(OTHER_KEY)}, "seal does not match"),
        ({"seal": None}, "seal does not match"),
    ],
)
def test_a_changed_key_or_word_fails_even_with_no_roll(changes, why):
    assert "0 of 0" in verify_report(quiet())
    with pytest.raises(Refusal, match=why):
        verify_report(with_dice(quiet(), **changes))


def test_words_changed_and_sealed_again_no_longer_give_the_rolls():
    forged = with_letter(midgame(), dice=sealed(replace(midgame().letter.dice, words=WORDS[:1])))
    with pytest.raises(Refusal, match="but the key and words give"):
        verify_report(forged)


def test_a_key_that_was_not_promised_fails_unless_the_report_owns_up():
    earlier = with_dice(opening(), next_hash=key_hash(OTHER_KEY))
    with pytest.raises(Refusal, match="not the one that the report of mailing 0 promised"):
        verify_report(midgame(), earlier)
    owned_up = sealed(replace(midgame().letter.dice, replaced_hash=key_hash(OTHER_KEY)))
    assert "under a fresh key" in verify_report(with_letter(midgame(), dice=owned_up), earlier)


def test_the_earlier_report_must_be_the_one_just_before():
    with pytest.raises(Refusal, match=r"must be mailing 0 .* it is mailing 1"):
        verify_report(midgame(), midgame())


def test_the_opening_report_only_promises():
    assert key_hash(KEY) in verify_report(opening())


def test_the_ten_lines_of_the_manual_pass_a_true_report_and_fail_a_false_one(tmp_path, monkeypatch):
    page = (shipped("docs") / "dice.md").read_text(encoding="utf-8")
    (lines,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(lines.splitlines()) == 10
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ten.py").write_text(lines, encoding="utf-8")
    (tmp_path / "earlier.json").write_bytes(report_json(opening()))

    def run(view):
        (tmp_path / "report.json").write_bytes(report_json(view))
        runpy.run_path("ten.py")

    run(midgame())
    roll = rolls_in(midgame())[1]
    for false in (
        with_roll(midgame(), roll, value=roll.value % 6 + 1),
        with_dice(midgame(), key=OTHER_KEY.hex()),
        with_dice(midgame(), words=WORDS[:1]),
    ):
        with pytest.raises(AssertionError):
            run(false)
