"""The chart in `report.html`, on which a player gives his orders: its data, its script and its style."""
