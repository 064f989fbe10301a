"""What a player needs to check the dice."""

from collections.abc import Iterator
from itertools import takewhile

from workbench.intel.view import DiceProof, PlayerView
from workbench.post.proof import rolls_in, throws_in
from workbench.post.report.diary import face
from workbench.post.report.outline import (
    Block,
    Example,
    Paragraph,
    Section,
    Subheading,
    Table,
    Tone,
    lead,
    plain,
)
from workbench.rules.counting import counted
from workbench.rules.dice import Roll


def dice(view: PlayerView, proof: DiceProof) -> Section:
    blocks = list(_revealed(view, proof)) if proof.key else []
    blocks += [
        plain(f"The key of mailing {view.mailing + 1} is already fixed. Its SHA-256 hash is:"),
        Example([proof.next_hash]),
    ]
    if proof.key:
        blocks += [Subheading("Every roll"), *_rolls(view)]
    advice = "Keep each report.json. The handbook tells how to check the dice with it."
    return Section("Dice", [*blocks, plain(advice, Tone.ASIDE)])


def _revealed(view: PlayerView, proof: DiceProof) -> Iterator[Block]:
    if proof.replaced_hash:
        why = "This mailing was undone after its key was out, and played again. The hash first promised was:"
        yield Paragraph(lead("The key is a fresh one.", why), Tone.NOTICE)
        yield Example([proof.replaced_hash])
    promised = "" if proof.replaced_hash else ", which the report before promised"
    yield plain(f"The key of mailing {view.mailing}, and its hash{promised}:")
    yield Example([f"key  {proof.key}", f"hash {proof.key_hash}"])
    for side, words in proof.words:
        yield Paragraph(lead(f"{side}'s dice words:", words) if words else (f"{side} gave no dice words.",))


def _rolls(view: PlayerView) -> list[Block]:
    rolls = rolls_in(view)
    if not rolls:
        return [plain("No die was rolled in your sight.")]
    by_hand = sum(roll.by_hand for roll in rolls)
    share = f"The referee rolled {by_hand:,} of them with real dice." if by_hand else "All came from the key."
    return [
        plain(f"You saw {counted(len(rolls), 'roll')}. {share}"),
        Table(
            ("Start of the label", "Rest of the label = the die"), [_row(throw) for throw in throws_in(view)]
        ),
    ]


def _row(throw: tuple[Roll, ...]) -> tuple[str, ...]:
    """The words that the rolls' labels share, then the rest of each label with its die."""
    starts = zip(*(roll.label.split(" ")[:-1] for roll in throw), strict=False)
    shared = " ".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, starts))
    return shared, ", ".join(f"{roll.label[len(shared) :].strip()} = {face(roll)}" for roll in throw)
