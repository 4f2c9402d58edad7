"""The arithmetic of a class handout: whole counts that a student can check by hand."""

from evalreport.measures.lesson.thresholds import lesson_thresholds

__all__ = ["lesson_thresholds"]
