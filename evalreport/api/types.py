"""The types of the results. `evalreport` hands them on when one is first asked for, since they load numpy."""

from evalreport.api.document import Report
from evalreport.api.evaluation import Conclusion, Evaluation, RequirementResult
from evalreport.findings.faults import Check
from evalreport.measures.binary.calibration.summary import Calibration
from evalreport.measures.binary.curves import Curve
from evalreport.measures.binary.model import BinaryModel, BinarySlice
from evalreport.measures.binary.paired import BinaryComparison
from evalreport.measures.binary.thresholds.point import Point
from evalreport.measures.comparison import Comparison
from evalreport.measures.data import BinaryData, DataSummary
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.multiclass.classes import ClassEvaluation
from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.measures.slices.slice import Slice
from evalreport.measures.statistics.estimate import Estimate
from evalreport.predictions import Predictions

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
    "DataSummary",
    "Estimate",
    "Evaluation",
    "ModelEvaluation",
    "MulticlassModel",
    "Point",
    "Predictions",
    "Report",
    "RequirementResult",
    "Slice",
]
