"""All that follows from the campaign's secret: the mailings' keys, the hidden key and the passwords."""

from collections.abc import Mapping

from workbench.intel.view import DiceProof
from workbench.ledger.records import CampaignRecord
from workbench.orders.sheet import OrderSheet
from workbench.post.proof import sealed
from workbench.rules.dice import Dice, derive, key_hash
from workbench.rules.sides import PLAYERS, Side

_WORDS = """
    amber basin birch bog brook cattail cedar clay cove creek cress damp delta dew ditch drift
    dusk eddy fen fern ford frond gnat gravel heron iris lagoon lake leaf lily lotus marsh
    meadow midge mist moon moss mud newt oak otter pad peat pebble pike pond pool rain
    reed ripple river rush sedge shade silt slime snail spawn spring stone swamp thaw weir willow
""".split()  # noqa: SIM905


def hidden_dice(secret: bytes) -> Dice:
    """For the galaxy, planets and asteroids. This key is never shown."""
    return Dice(derive(secret, "hidden"))


def mailing_key(register: CampaignRecord, mailing: int, generation: int | None = None) -> bytes:
    generation = register.generations.get(mailing, 0) if generation is None else generation
    return derive(register.secret, f"mailing {mailing}" + (f", key {generation + 1}" if generation else ""))


def words_of(sheets: Mapping[Side, OrderSheet]) -> tuple[tuple[Side, str], ...]:
    return tuple((side, sheets[side].header.dice if side in sheets else "") for side in PLAYERS)


def mailing_dice(
    register: CampaignRecord, mailing: int, generation: int, sheets: Mapping[Side, OrderSheet]
) -> Dice:
    return Dice(mailing_key(register, mailing, generation), (words for _, words in words_of(sheets)))


def freshen(register: CampaignRecord, mailing: int) -> None:
    """Gives a mailing a new key if a report has printed its present one."""
    generation = register.generations.get(mailing, 0)
    if (mailing, generation) in register.published:
        register.generations[mailing] = generation + 1


def publish(register: CampaignRecord, mailing: int) -> None:
    """A mailing's report prints its key, and promises the next."""
    if mailing and (printed := (mailing, register.generations.get(mailing, 0))) not in register.published:
        register.published.append(printed)
    freshen(register, mailing + 1)
    register.promised[mailing + 1] = register.generations.get(mailing + 1, 0)


def proof(register: CampaignRecord, mailing: int, sheets: Mapping[Side, OrderSheet]) -> DiceProof:
    next_hash = key_hash(mailing_key(register, mailing + 1, register.promised.get(mailing + 1)))
    if mailing == 0:
        return sealed(DiceProof(next_hash))
    key, promised = (
        mailing_key(register, mailing),
        mailing_key(register, mailing, register.promised.get(mailing, 0)),
    )
    replaced = key_hash(promised) if promised != key else None
    return sealed(DiceProof(next_hash, key.hex(), key_hash(key), words_of(sheets), replaced))


def password(register: CampaignRecord, side: Side) -> str:
    if chosen := register.player(side).password:
        return chosen
    dice = Dice(derive(register.secret, f"password {side}"))
    words = (_WORDS[dice.pick(f"word {n}", len(_WORDS))] for n in range(3))
    return f"{'-'.join(words)}-{100 + dice.pick('number', 900)}"
