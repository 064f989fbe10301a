"""The campaign on disk."""
