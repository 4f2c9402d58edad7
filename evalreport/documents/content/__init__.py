"""What the documents say and show. Templates only place it."""
