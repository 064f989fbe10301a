"""The true state of a battle on any board, and the turn that changes it."""
