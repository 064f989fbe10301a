"""The players' language: its types, its parser and its wording."""
