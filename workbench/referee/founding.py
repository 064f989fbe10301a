"""Starting a campaign: from nothing, from a galaxy, or from a campaign file."""

from pathlib import Path

from workbench.campaign.file.read import galaxy_in, players_in, world_in
from workbench.campaign.file.schema import LONGEST_NAME, CampaignFile
from workbench.errors import Illegal, Unreadable, did_you_mean
from workbench.files import decode, legible, read_bytes
from workbench.galaxy.generate import generate
from workbench.galaxy.map import Galaxy
from workbench.ledger.keys import hidden_dice
from workbench.ledger.ledger import Ledger, refuse_to_overwrite
from workbench.ledger.records import CampaignRecord, Player
from workbench.referee.settings import checked_address
from workbench.rules.dice import new_secret
from workbench.rules.stars import PRINTED_STARS, StarKind
from workbench.tomlfile import LIMIT, TomlFile

SEED_WARNING = (
    "This campaign grew from a seed. A player who guesses it can see everything, so use it for practice only."
)


def found(
    folder: Path, seed: int | None, source: Path | None, name: str | None, galaxy: Galaxy | None
) -> Ledger:
    refuse_to_overwrite(folder)
    if len(name or "") > LONGEST_NAME:
        raise Illegal(f"A campaign's name may have {LONGEST_NAME} characters.")
    text = decode(read_bytes(source, LIMIT)) if source else ""
    if source and not any(line.strip()[:1] not in ("", "#") for line in text.splitlines()):
        raise Unreadable(f"{source} is empty. A campaign file needs at least a name.")
    file = TomlFile(text, CampaignFile, str(source or "The galaxy"))
    content = file.content
    seed = content.seed if seed is None else seed
    register = CampaignRecord(new_secret(seed), seeded=seed is not None)
    for side, player in players_in(file).items():
        with file.blaming("players", key="email"):
            register.players[side] = Player(checked_address(player.email))
    with file.blaming("zones"):
        if content.zones and not content.stars:
            raise Illegal("Zones need [[stars]] too: with none, the whole galaxy is generated.")
    if galaxy is None:
        galaxy = galaxy_in(file) if content.stars else generate(hidden_dice(register.secret).within("galaxy"))
    title = legible(" ".join((name or content.name or "").split()) or folder.resolve().name or "Campaign")
    return Ledger.create(folder, register, world_in(file, title, galaxy), text)


def misspelt_stars(galaxy: Galaxy) -> list[str]:
    """A star may have any name, but one that just misses a printed name has lost that star's worth."""
    unused = {row.name for row in PRINTED_STARS if row.name} - {star.name for star in galaxy.stars}
    names = (star.name for star in galaxy.stars if star.name and star.kind is StarKind.NUMBERED)
    hints = ((name, did_you_mean(name, sorted(unused))) for name in names)
    return [
        f'"{name}" is not a printed name, so it is a numbered star.{hint}' for name, hint in hints if hint
    ]
