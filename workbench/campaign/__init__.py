"""One week of Game I: a module for each phase of rule 12."""
