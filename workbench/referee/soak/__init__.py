"""The soak: whole campaigns played by the computer, with every week checked."""
