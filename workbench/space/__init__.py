"""Squares, zones and routes; the battle boards and a ship's legal moves."""
