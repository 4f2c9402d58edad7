"""Looking for each fault. A test allows for all that it looks at, so that healthy data seldom raise a warning."""
