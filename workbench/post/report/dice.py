"""What a player needs to check the dice."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from workbench.intel.view import DiceProof, PlayerView
from workbench.post.proof import rolls_in, throws_in
from workbench.post.report.diary import face
from workbench.post.report.outline import (
    Block,
    Example,
    Folded,
    Paragraph,
    Section,
    Table,
    Tone,
    lead,
    plain,
)
from workbench.rules.counting import counted
from workbench.rules.dice import Roll


def dice(view: PlayerView, proof: DiceProof) -> Section:
    blocks = list(_revealed(view, proof)) if proof.key else []
    if not view.outcome:
        blocks.append(plain(f"The key of mailing {view.mailing + 1} is already fixed. Its SHA-256 hash is:"))
        blocks.append(Example([proof.next_hash]))
    if proof.key:
        blocks += _rolls(view)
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
    told = (f"{side}'s dice words: {w}" if w else f"{side} gave no dice words." for side, w in proof.words)
    yield plain("\n".join(told))


def _rolls(view: PlayerView) -> list[Block]:
    rolls = rolls_in(view)
    if not rolls:
        return [plain("No die was rolled in your sight.")]
    by_hand = sum(roll.by_hand for roll in rolls)
    share = f"The referee rolled {by_hand:,} of them with real dice." if by_hand else "All came from the key."
    throws = throws_in(view)
    brief: list[Block] = [plain("report.html and report.json list every roll.", Tone.ASIDE)]
    if by_hand:
        brief.insert(0, _table(throw for throw in throws if any(roll.by_hand for roll in throw)))
    count = plain(f"You saw {counted(len(rolls), 'roll')}. {share}")
    return [count, Folded("Every roll", [_table(throws)], brief, brief)]


def _table(throws: Iterable[tuple[Roll, ...]]) -> Table:
    return Table(("Start of the label", "Rest of the label = the die"), list(map(_row, throws)))


def _row(throw: tuple[Roll, ...]) -> tuple[str, ...]:
    """The words that the rolls' labels share, then the rest of each label with its die."""
    starts = zip(*(roll.label.split(" ")[:-1] for roll in throw), strict=False)
    shared = " ".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, starts))
    return shared, ", ".join(f"{roll.label[len(shared) :].strip()} = {face(roll)}" for roll in throw)
