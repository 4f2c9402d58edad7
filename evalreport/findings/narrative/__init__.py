"""Chooses the sentences of the first page and the headings."""
