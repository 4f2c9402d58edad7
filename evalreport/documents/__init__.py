"""Results to pages: Jinja2, WeasyPrint, and saving."""
