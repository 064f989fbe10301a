"""The referee's corrections in the week's notebook: a form for each, and the page that shows them."""
