"""Simulated populations whose true figures are known, and what evalreport says of samples from them."""
