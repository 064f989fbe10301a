"""Checks a report's dice against its key and words, and the key against the report before it."""

import re

import msgspec

from workbench.errors import Illegal, Refusal
from workbench.intel.view import DiceProof, PlayerView
from workbench.post.roll_labels import check_labels
from workbench.rules.counting import counted
from workbench.rules.dice import Roll, derive, draw, fingerprint, key_hash
from workbench.rules.sides import PLAYERS

_HEX = re.compile(r"[0-9a-f]{64}")


def sealed(proof: DiceProof) -> DiceProof:
    """The proof with a seal over its words and hashes, so a change shows even if no die was rolled."""
    if proof.key is None:
        return proof
    content = msgspec.json.encode([sorted(proof.words), proof.next_hash, proof.replaced_hash])
    return msgspec.structs.replace(proof, seal=derive(bytes.fromhex(proof.key), content.decode()).hex())


def throws_in(view: PlayerView) -> list[tuple[Roll, ...]]:
    """The rolls of each event and each line of a battle's log that has any."""
    throws: list[tuple[Roll, ...]] = []
    for week in view.weeks:
        throws += (event.rolls for event in week.events)
        throws += (entry.rolls for record in week.battles for entry in record.log)
    return list(dict.fromkeys(filter(None, throws)))


def rolls_in(view: PlayerView) -> list[Roll]:
    """Every roll that the report tells of, once each."""
    return list(dict.fromkeys(roll for throw in throws_in(view) for roll in throw))


def verify_report(view: PlayerView, earlier: PlayerView | None = None, sent: str | None = None) -> str:
    """What was checked, and what could not be. Refuses if a roll, a label, the key or a word is false.

    `sent` is the dice words of the side's own orders.
    """
    proof, rolls = _proof(view), rolls_in(view)
    if proof.key is None:
        if view.mailing or rolls or proof.words or earlier:
            raise Illegal(f"The report of mailing {view.mailing} reveals no key, so it proves no dice.")
        return f"Mailing 0 has no dice to check. It promises the key of mailing 1: hash {proof.next_hash}."
    key = _checked_key(proof)
    _check_rolls(rolls, key, [words for _, words in proof.words])
    check_labels(view)
    if sorted(side for side, _ in proof.words) != sorted(PLAYERS):
        raise Illegal("The report must give one set of dice words for each player, and no others.")
    lines = [
        f"Mailing {view.mailing}: the key matches its hash, and the dice words match their seal.",
        _promise(view, proof, earlier),
        *_roll_lines(rolls),
        *(f"{side}'s dice words: {_quoted(words)}" for side, words in proof.words),
        _own_words(view, proof, sent),
    ]
    return "\n".join(lines)


def _quoted(words: str) -> str:
    return f'"{words}" (fingerprint {fingerprint(words)})' if words else "none"


def _own_words(view: PlayerView, proof: DiceProof, sent: str | None) -> str:
    if sent is None:
        return (
            "Your own words are not checked yet, and letters can look alike. Compare their fingerprint with "
            "your receipt's, or give the orders that you sent with --orders FILE."
        )
    used = next((words for side, words in proof.words if side is view.side), "")
    if used != sent:
        raise Illegal(
            f"The dice words are not those of your orders. You sent {_quoted(sent)}, "
            f"and the rolls were made with {_quoted(used)}."
        )
    return "Your own words are those of your orders, to the byte."


def _proof(view: PlayerView) -> DiceProof:
    if view.letter is None:
        raise Refusal(f"The report of mailing {view.mailing} has no record of its dice.")
    proof = view.letter.dice
    for digits in (proof.next_hash, proof.key, proof.key_hash, proof.replaced_hash):
        if digits is not None and not _HEX.fullmatch(digits):
            raise Illegal(f"A key or hash in the report of mailing {view.mailing} is not 64 hex digits.")
    return proof


def _checked_key(proof: DiceProof) -> bytes:
    key = bytes.fromhex(proof.key or "")
    if key_hash(key) != proof.key_hash:
        raise Illegal("The key does not match its hash: one of them has been changed.")
    if sealed(proof).seal != proof.seal:
        raise Illegal("The seal does not match: the dice words, the key or a promised hash has been changed.")
    return key


def _check_rolls(rolls: list[Roll], key: bytes, words: list[str]) -> None:
    told: dict[str, Roll] = {}
    for roll in rolls:
        if told.setdefault(roll.label, roll) != roll:
            raise Illegal(f'The roll "{roll.label}" is told twice, and not alike.')
        if roll.value not in range(1, 7):
            raise Illegal(f'The roll "{roll.label}" is reported as {roll.value}, which no die shows.')
        if not roll.by_hand and (true := draw(key, words, roll.label)) != roll.value:
            raise Illegal(
                f'The roll "{roll.label}" is reported as {roll.value}, but the key and words give {true}.'
            )


def _promise(view: PlayerView, proof: DiceProof, earlier: PlayerView | None) -> str:
    fresh = (
        "The referee undid this mailing and played it again under a fresh key, "
        "which the report before did not promise."
    )
    if earlier is None:
        advice = "Give the report before this one too, to check that it promised this key."
        return fresh if proof.replaced_hash else advice
    if (earlier.campaign, earlier.mailing) != (view.campaign, view.mailing - 1):
        raise Refusal(
            f'The earlier report must be mailing {view.mailing - 1} of "{view.campaign}", '
            f'but it is mailing {earlier.mailing} of "{earlier.campaign}".'
        )
    promised = _proof(earlier).next_hash
    if promised == proof.key_hash:
        return f"The report of mailing {earlier.mailing} promised this key."
    if promised == proof.replaced_hash:
        return fresh
    raise Illegal(f"The key is not the one that the report of mailing {earlier.mailing} promised.")


def _roll_lines(rolls: list[Roll]) -> list[str]:
    by_hand = [roll for roll in rolls if roll.by_hand]
    lines = [f"Rolls that the key and words give: {len(rolls) - len(by_hand):,} of {len(rolls):,}."]
    if by_hand:
        lines.append(f"The referee's own dice, which cannot be checked: {counted(len(by_hand), 'roll')}.")
    return [*lines, *(f"  {roll.label}: {roll.value}" for roll in by_hand)]
