"""The notebook panels. No rule lives here."""
