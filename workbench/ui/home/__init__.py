"""The home notebook: the shelf of campaigns, and the page that says what to do next."""
