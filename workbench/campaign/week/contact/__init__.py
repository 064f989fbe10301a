"""Meetings, and the battles and surrenders that come of them (rules 8, 9)."""
