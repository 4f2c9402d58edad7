"""Runs the stages, and holds what they found."""
