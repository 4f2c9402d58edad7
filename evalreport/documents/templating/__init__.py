"""Runs the templates, the user's among them."""
