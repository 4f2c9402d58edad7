"""Which column is which: a profile of each, the layouts that fit, and one reading or a question."""
