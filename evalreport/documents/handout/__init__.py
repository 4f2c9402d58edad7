"""Class handouts: the student's copy, its answer key, and a version for each student."""
