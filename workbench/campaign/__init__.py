"""The true state of Game I, and the week that changes it."""
