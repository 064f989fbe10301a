"""The admiral's concerns. Each writes the orders of one kind."""
