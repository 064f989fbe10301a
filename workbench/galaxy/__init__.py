"""The true map: generating, editing and checking it, and dealing planets."""
