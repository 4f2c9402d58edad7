"""The search for segments of the cases in which a model fails."""
