"""Galaxies for tests."""

from functools import cache

from workbench.galaxy import star_edits
from workbench.galaxy.generate import generate
from workbench.galaxy.map import Galaxy
from workbench.rules.dice import Dice, new_secret


@cache
def generated(seed):
    return generate(Dice(new_secret(seed)))


def laid_out(*numbered, **named):
    """`laid_out((5, 5), Phrog=(20, 20))` has a numbered star and Phrog's home."""
    galaxy = Galaxy(())
    for at in numbered:
        galaxy = star_edits.add(galaxy, at)
    for name, at in named.items():
        galaxy = star_edits.rename(star_edits.add(galaxy, at), at, name)
    return galaxy
