"""The week's notebook: plain models of the orders, a run and the replay, and the pages that show them."""
