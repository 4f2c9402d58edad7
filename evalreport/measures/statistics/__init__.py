"""Estimates, variances and tests, which know nothing of classifiers."""
