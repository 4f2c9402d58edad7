"""Figures to verdicts and warnings, as codes and values. The sentences are in the locale files."""
