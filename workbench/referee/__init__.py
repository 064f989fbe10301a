"""The objects that the notebooks and the command both call."""
