"""A position as a TOML file."""
