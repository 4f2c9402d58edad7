"""Predictions to figures. Each figure is computed once, here; there is no text and no I/O."""
