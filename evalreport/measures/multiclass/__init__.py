"""Figures for more than two classes. Each class is measured against the rest, by the binary measures."""
