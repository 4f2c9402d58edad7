"""Codes and numbers to words."""
