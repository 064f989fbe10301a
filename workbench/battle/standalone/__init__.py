"""A battle by itself, outside a campaign: its file, its fleets, and who wins (rule 14)."""
