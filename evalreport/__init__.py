"""From classifier predictions to a finished evaluation report."""

from typing import TYPE_CHECKING

from evalreport.api.functions import evaluate, load, report
from evalreport.api.options import DataOptions, EvaluationOptions, ReportOptions
from evalreport.errors import EvalReportError, InputError, MachineError
from evalreport.version import __version__

__all__ = [
    "BinaryComparison",
    "BinaryData",
    "BinaryModel",
    "BinarySlice",
    "Calibration",
    "Check",
    "ClassEvaluation",
    "Comparison",
    "Conclusion",
    "Curve",
    "DataOptions",
    "DataSummary",
    "Estimate",
    "EvalReportError",
    "Evaluation",
    "EvaluationOptions",
    "InputError",
    "MachineError",
    "ModelEvaluation",
    "MulticlassModel",
    "Point",
    "Predictions",
    "Report",
    "ReportOptions",
    "RequirementResult",
    "Slice",
    "__version__",
    "evaluate",
    "load",
    "report",
]

if TYPE_CHECKING:
    from evalreport.api.types import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from evalreport.api import types

        return getattr(types, name)

    def __dir__() -> list[str]:
        return __all__
