"""Files, frames and arrays to `Predictions`."""

from evalreport.inputs.assemble import read, read_arrays

__all__ = ["read", "read_arrays"]
