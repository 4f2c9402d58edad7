"""What only Python can hand over: fitted estimators, arrays in place of columns, and Spark's frames."""
