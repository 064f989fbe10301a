"""The home notebook: the list of campaigns, and the page that says what to do next."""
