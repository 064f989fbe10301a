"""The notebook panels. No result is decided here."""
