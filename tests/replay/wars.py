"""The recorded wars: fixed files and orders in `wars/`, and what each week or turn of them comes to.

`python -m tests.replay.wars` records them. It refuses a changed result under the same version of the rules.
"""

import hashlib
import json
import sys
import tempfile
from functools import cache
from pathlib import Path

from msgspec import NODEFAULT, Struct, msgpack, structs

from workbench import Campaign, Fight
from workbench.ledger.records import StepKind
from workbench.referee.autoplay import close_quietly
from workbench.rules.version import RULES_VERSION

FOLDER = Path(__file__).with_name("wars")
RECORD = Path(__file__).with_name("checksums.json")
CAMPAIGNS = Path(__file__).parents[2] / "campaigns"
NAMES = sorted(path.name for path in FOLDER.iterdir())
RAISE_THE_VERSION = (
    "A result has changed. If that is meant, raise RULES_VERSION and say what changed in "
    "workbench/rules/version.py, then run: python -m tests.replay.wars"
)


def recorded():
    return json.loads(RECORD.read_text())


def checksums(name, scratch):
    war = FOLDER / name
    return _of_campaign(war, scratch) if war.is_dir() else _of_battle(war)


def _of_campaign(war, scratch):
    """The folder has the name of a sample campaign, and holds each mailing's orders."""
    source = CAMPAIGNS / war.name
    source = source / "campaign.toml" if source.is_dir() else source.with_suffix(".toml")
    campaign = Campaign.new(scratch / war.name, seed=1, source=source)
    while orders := sorted(war.glob(f"{campaign.mailing}-*.txt")):
        for file in orders:
            campaign.file_orders(file, side=file.stem.partition("-")[2], skip_bad=True)
        campaign.run()
        close_quietly(campaign)
    assert campaign.rows("rolls"), "a recorded war needs a battle"
    ledger = campaign.ledger
    weeks = [step for step in ledger.steps() if step.kind is StepKind.PLAYED]
    return [_checksum((ledger.journal_of(step), ledger.world_after(step))) for step in weeks]


def _of_battle(file):
    fight = Fight.open(file)
    fight.play()
    return [_checksum(turn) for turn in fight.turns]


def _checksum(value):
    return hashlib.sha256(msgpack.encode(_plain(value))).hexdigest()[:16]


def _plain(value):
    """A field at its default is left out, so a new field that nothing has used yet changes no checksum."""
    if isinstance(value, Struct):
        fields = ((name, getattr(value, name), default) for name, default in _defaults(type(value)))
        return [
            value.__struct_config__.tag,
            {name: _plain(it) for name, it, default in fields if it != default},
        ]
    if isinstance(value, dict):
        return [_plain(item) for item in value.items()]
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


@cache
def _defaults(kind):
    fields = structs.fields(kind)
    return [(f.name, f.default if f.default_factory is NODEFAULT else f.default_factory()) for f in fields]


def record():
    with tempfile.TemporaryDirectory() as scratch:
        wars = {name: checksums(name, Path(scratch)) for name in NAMES}
    old = recorded()
    if old["rules"] == RULES_VERSION and any(wars.get(name) != sums for name, sums in old["wars"].items()):
        sys.exit(RAISE_THE_VERSION)
    RECORD.write_text(json.dumps({"rules": RULES_VERSION, "wars": wars}, indent=1) + "\n")


if __name__ == "__main__":
    record()
