"""The practice notebook: a game against the computer admiral, and the panel that shows one side of it."""
