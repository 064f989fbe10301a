"""Where each ship moves to."""
