"""From classifier predictions to a finished evaluation report."""

from evalreport.api import evaluate, load, report
from evalreport.errors import EvalReportError, InputError, MachineError
from evalreport.version import __version__

__all__ = ["EvalReportError", "InputError", "MachineError", "__version__", "evaluate", "load", "report"]
