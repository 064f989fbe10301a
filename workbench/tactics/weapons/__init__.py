"""How a side mans, aims and uses its guns and beams."""
