"""The small parts of which every order is made: words, numbers, names, places, ship types and cargo."""
