"""Exercises as questions whose answers are data: for an exam, a marking table, a spreadsheet and Moodle."""
