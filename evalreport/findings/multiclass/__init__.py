"""Warnings, the verdict and the wording of pages, for more than two classes."""
