"""What a report from these libraries cannot avoid, done in turn: `floor.py DATA PAGES.html OUTPUT.pdf`."""

import sys
from importlib import import_module

import numpy as np
import polars as pl
import weasyprint

for library in ("babel.numbers", "jinja2", "matplotlib.backends.backend_svg", "matplotlib.figure", "typer"):
    import_module(library)

source, pages, output = sys.argv[1:]
frame = pl.read_csv(source) if source.endswith(".csv") else pl.read_parquet(source)
for column in frame.select("^score.*$"):
    np.sort(column.to_numpy())
weasyprint.HTML(pages).write_pdf(output, pdf_variant="pdf/a-3a")
