"""Several tags for each case: a task of two classes for each tag, and figures over them all."""
