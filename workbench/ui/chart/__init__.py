"""The star chart on screen."""
