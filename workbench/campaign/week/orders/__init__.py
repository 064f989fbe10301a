"""Phases 2 and 3: the orders that fall due, and carrying them out."""
