"""Whether probabilities match the rates that were observed."""
