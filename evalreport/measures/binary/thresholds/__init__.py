"""A model at a threshold: its confusion matrix, its costs, and how the threshold is chosen."""
