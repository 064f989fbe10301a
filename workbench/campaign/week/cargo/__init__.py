"""Cargo: stowing, loading and landing it."""
