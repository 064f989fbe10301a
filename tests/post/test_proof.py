import re
import runpy
from functools import cache
from hashlib import sha256

import msgspec
import pytest
from msgspec.structs import replace

from tests.campaign.scenario import PHROG, TODE, Game, fleet
from tests.post.views import KEY, WORDS, opening, with_letter
from workbench.cli.main import main
from workbench.errors import Refusal
from workbench.files import shipped
from workbench.intel.view import DiceProof, Letter, PlayerView
from workbench.post.proof import rolls_in, sealed, verify_report
from workbench.post.report.file import report_json
from workbench.rules.dice import Dice, draw, fingerprint, key_hash

OTHER_KEY = bytes(32)


@cache
def duel():
    """Two Sharks come by one entry point at the same moment, which takes a die, and fight."""
    game = Game(fleet(PHROG, "A", "Shark", at=(50, 30)), fleet(TODE, "B", "Shark", at=(51, 29)))
    game.dice = Dice(KEY, dict(WORDS).values())
    orders = "move {}; on meeting attack; in battle close"
    game.play("A: " + orders.format("E E E"), "B: " + orders.format("N E E"), weeks=6)
    proof = sealed(DiceProof(key_hash(OTHER_KEY[1:]), KEY.hex(), key_hash(KEY), WORDS))
    weeks = tuple(journal.record(PHROG) for journal in game.journals)
    return replace(
        game.view(PHROG), campaign="Green Pond", mailing=1, weeks=weeks, letter=Letter("x", proof, 8)
    )


def with_dice(view, **changes):
    return with_letter(view, dice=replace(view.letter.dice, **changes))


def with_roll(view, roll, **changes):
    before, after = (msgspec.json.encode(one) for one in (roll, replace(roll, **changes)))
    return msgspec.json.decode(report_json(view).replace(before, after), type=PlayerView)


def quiet():
    return replace(duel(), weeks=())


def test_a_true_report_passes_and_prints_the_words_with_their_fingerprints():
    verdict, count = verify_report(duel(), opening()), len(rolls_in(duel()))
    assert "The report of mailing 0 promised this key." in verdict
    assert f"Rolls that the key and words give: {count} of {count}." in verdict
    assert f'Tode\'s dice words: "Łódź warts" (fingerprint {fingerprint("Łódź warts")})' in verdict
    assert fingerprint("Łódź warts").replace("-", "") == sha256("Łódź warts".encode()).hexdigest()[:16]


def roll_ending(ending):
    return next(roll for roll in rolls_in(duel()) if roll.label.endswith(ending))


@pytest.mark.parametrize("ending", ["first", "hits", "damage 1"])
def test_a_changed_roll_fails_in_an_event_or_a_battle(ending):
    roll = roll_ending(ending)
    with pytest.raises(Refusal, match=f'{ending}" is reported as {roll.value % 6 + 1}, but .* {roll.value}'):
        verify_report(with_roll(duel(), roll, value=roll.value % 6 + 1))


@pytest.mark.parametrize("ending", ["first", "hits", "damage 1"])
@pytest.mark.parametrize(
    "forge",
    [
        lambda label, n: label + " " * n,
        lambda label, n: re.sub(r"week \d+", f"week {100 + n}", label),
        lambda label, n: re.sub(r"\(\d+,", f"({100 + n},", label),
        lambda label, n: re.sub(r" \d+,", f" {100 + n},", label),
    ],
)
def test_a_label_chosen_for_its_die_fails(ending, forge):
    roll = roll_ending(ending)
    labels = (forge(roll.label, n) for n in range(1, 200))
    label = next(label for label in labels if draw(KEY, dict(WORDS).values(), label) == roll.value)
    with pytest.raises(Refusal, match="have the label"):
        verify_report(with_roll(duel(), roll, label=label))


@pytest.mark.parametrize(
    ("pattern", "forged", "why"),
    [
        (rb"die \d:", b"die 0:", "not those that are listed"),
        (rb"(die \d): [^.]+", rb"\1: 9 hits", "hits table"),
    ],
)
def test_an_attack_told_otherwise_than_its_dice_fails(pattern, forged, why):
    text = re.sub(pattern, forged, report_json(duel()), count=1)
    with pytest.raises(Refusal, match=why):
        verify_report(msgspec.json.decode(text, type=PlayerView))


def test_a_roll_passed_off_as_a_real_die_is_counted_and_named():
    roll = roll_ending("first")
    view = with_roll(duel(), roll, value=6, by_hand=True)
    assert f"cannot be checked: 1 roll.\n  {roll.label}: 6" in verify_report(view)


def test_words_from_a_third_hand_fail():
    proof = sealed(replace(quiet().letter.dice, words=(*WORDS, (TODE, "more"))))
    with pytest.raises(Refusal, match="one set of dice words for each player"):
        verify_report(with_letter(quiet(), dice=proof))


@pytest.mark.parametrize(
    ("orders", "code", "said"),
    [
        ("Hello\n\nSide: Phrog\nMailing: 1\nDice: lily pad\nend", 0, "to the byte"),
        ("Side: Phrog\nDice: l\u0456ly pad", 1, "not those of your orders"),
        ("Side: Phrog\nbuild 1 Spy", 1, "You sent none"),
        ("Side: Phrog\nMailing: 2\nDice: lily pad", 1, "not the form that came with it"),
    ],
)
def test_the_players_own_words_are_checked_to_the_byte(tmp_path, capsys, orders, code, said):
    (tmp_path / "report.json").write_bytes(report_json(duel()))
    (tmp_path / "sent.txt").write_text(orders, encoding="utf-8")
    with pytest.raises(SystemExit) as stop:
        main(["verify", str(tmp_path / "report.json"), "--orders", str(tmp_path / "sent.txt")])
    assert stop.value.code == code
    assert said in " ".join("".join(capsys.readouterr()).split())


def test_even_a_real_die_has_six_faces():
    with pytest.raises(Refusal, match="which no die shows"):
        verify_report(with_roll(duel(), rolls_in(duel())[-1], value=7))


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
    forged = with_letter(duel(), dice=sealed(replace(duel().letter.dice, words=WORDS[:1])))
    with pytest.raises(Refusal, match="but the key and words give"):
        verify_report(forged)


def test_a_key_that_was_not_promised_fails_unless_the_report_owns_up():
    earlier = with_dice(opening(), next_hash=key_hash(OTHER_KEY))
    with pytest.raises(Refusal, match="not the one that the report of mailing 0 promised"):
        verify_report(duel(), earlier)
    owned_up = sealed(replace(duel().letter.dice, replaced_hash=key_hash(OTHER_KEY)))
    assert "under a fresh key" in verify_report(with_letter(duel(), dice=owned_up), earlier)


def test_the_earlier_report_must_be_the_one_just_before():
    with pytest.raises(Refusal, match=r"must be mailing 0 .* it is mailing 1"):
        verify_report(duel(), duel())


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

    run(duel())
    roll = rolls_in(duel())[1]
    for false in (
        with_roll(duel(), roll, value=roll.value % 6 + 1),
        with_dice(duel(), key=OTHER_KEY.hex()),
        with_dice(duel(), words=WORDS[:1]),
    ):
        with pytest.raises(AssertionError):
            run(false)
