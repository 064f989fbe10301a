"""One battle turn, on any board."""
