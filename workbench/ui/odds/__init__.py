"""The odds panel: one attack exactly, the best split in a duel, and two fleets over many fights."""
