"""The charts of a handout."""
