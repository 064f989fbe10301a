"""A referee's workbench for Space Centurions."""
