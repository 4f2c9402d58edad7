"""Handouts and exams: the lesson, its exercises, its charts, the key, and a version for each student."""
