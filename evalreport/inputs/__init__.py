"""Files, frames and arrays to `Predictions`."""

from evalreport.inputs.formats.files import digest, first_release_digest
from evalreport.inputs.objects.arrays import read_arrays
from evalreport.inputs.reading import read

__all__ = ["digest", "first_release_digest", "read", "read_arrays"]
