"""Files, frames and arrays to `Predictions`."""

from evalreport.inputs.reading import read, read_arrays

__all__ = ["read", "read_arrays"]
