"""The printed tables, odds, damage, money, calendar and dice."""
