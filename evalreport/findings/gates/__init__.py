"""`--require` and `--forbid`."""
