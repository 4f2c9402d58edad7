"""Two classes: the tally, and what is read from it."""
