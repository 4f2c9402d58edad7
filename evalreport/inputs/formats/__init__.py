"""Bytes to a table: delimited text, columnar files, records, workbooks, arrays and frames."""
