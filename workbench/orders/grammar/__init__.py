"""The grammar of one order, read by recursive descent.

It is written by hand because names are free text that only the side's gazetteer can delimit, and
because each error must say in a player's words what was wanted, which a list of expected tokens cannot.
"""
