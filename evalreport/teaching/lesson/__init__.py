"""The arithmetic of a handout: whole counts that a student can check by hand."""
