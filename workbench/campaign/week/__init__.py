"""One week of Game I: `play` runs the phases of rule 12."""
