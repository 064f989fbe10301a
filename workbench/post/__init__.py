"""Charts, reports and mail, made from a view alone."""
