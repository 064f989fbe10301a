"""One battle turn: `play` runs the phases of rule 9.1, and each phase has a module."""
