"""The order check, its forecast and the computer admiral, all from a view alone."""
