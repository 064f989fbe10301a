"""The postmaster: it fetches, answers, chases and plays, and calls the referee only when he is needed."""
