"""Files, frames and arrays to `Predictions`."""

from evalreport.inputs.formats.files import digest
from evalreport.inputs.reading import read, read_arrays

__all__ = ["digest", "read", "read_arrays"]
