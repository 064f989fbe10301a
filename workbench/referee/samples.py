"""The sample campaign that `lab` opens and `demo` plays."""

from pathlib import Path

from workbench.referee.campaign import Campaign


def make_sample(folder: Path) -> Campaign:
    return Campaign.new(folder, seed=1971, name="Sample")
