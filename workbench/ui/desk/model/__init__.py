"""What is on the desk, with no widget in it."""
