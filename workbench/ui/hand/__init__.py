"""The referee's hand in the week's notebook: a form for each correction, and the page that shows them."""
