"""Against an earlier report, against rating grades, and for forbidden findings."""
