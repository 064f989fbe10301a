"""A battle board as pictures and words: diagrams, replays, and a kit for a real table."""
