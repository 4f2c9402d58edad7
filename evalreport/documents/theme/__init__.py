"""Fonts, logo, accent and the author's notes."""
