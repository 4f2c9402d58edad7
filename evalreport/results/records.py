"""What each kind of result publishes, in the JSON and in exported tables. Add keys; never rename or remove one."""

from evalreport.findings.faults import Check
from evalreport.findings.gates.outcome import FailedSlice, Outcome
from evalreport.findings.previous import Turnover
from evalreport.measures.answers.records import Example, Overhead
from evalreport.measures.binary.calibration.grades import Grade
from evalreport.measures.binary.calibration.summary import Calibration
from evalreport.measures.binary.model import BinaryModel, BinarySlice
from evalreport.measures.binary.paired import BinaryComparison, ScoredComparison
from evalreport.measures.binary.risk import RiskModel, RiskSlice
from evalreport.measures.binary.thresholds.capacity import Queue
from evalreport.measures.binary.thresholds.point import Point
from evalreport.measures.changes import Change
from evalreport.measures.comparison import Comparison
from evalreport.measures.data import BinaryData, DataSummary
from evalreport.measures.multiclass.classes import ClassEvaluation
from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.measures.multiclass.ranking import TopK
from evalreport.measures.multilabel.model import Swap, TagEvaluation, TagModel
from evalreport.measures.multilabel.task import TagComparison, TagData, TagSlice
from evalreport.measures.referral import Referral
from evalreport.measures.slices.disparities import Disparity
from evalreport.measures.slices.segments.segment import Condition, Regression, Search, Segment
from evalreport.measures.slices.slice import Slice
from evalreport.predictions import InputFile

_FAILURES = "referral? disparities search? segments regressions? overheads? examples?"

# Attributes. `*` stands for each of the result's metrics, and one with `?` is left out where it is None.
PUBLISHED: dict[type, str] = {
    DataSummary: "n classes dropped effective_size? clusters? sampled? score_decimals? files",
    BinaryData: "n positives negatives positive_label dropped effective_size? clusters? sampled? score_decimals? files",
    TagData: "n tags dropped effective_size? clusters? files",
    InputFile: "name role sha256",
    BinaryModel: "name * thresholds operating_point calibration groups folds splits periods at_prevalence? "
    "grades? grade_total? queue? gain_over_threshold? " + _FAILURES,
    MulticlassModel: "name * ties top_k calibration confusion classes groups folds splits periods " + _FAILURES,
    TagModel: "name * tags swaps groups folds splits periods disparities",
    TagEvaluation: "label positives * thresholds operating_point",
    Swap: "missed given cases of_misses",
    TagComparison: "a b micro_f1_difference z p p_holm exact_match_difference",
    Point: "threshold tp fp fn tn * net_benefit",
    Referral: "low high n share accuracy fp? fn? cost? saving? queue?",
    Queue: "capacity labels loads",
    Calibration: "mean_probability *",
    ClassEvaluation: "label n precision recall f1 auc",
    TopK: "k accuracy",
    Overhead: "column mean",
    Example: "text truth predicted kind",
    Slice: "column label n *",
    BinarySlice: "column label n positives * psi operating_point at_prevalence?",
    Disparity: "column label reference *",
    Search: "columns least_cases paired_columns",
    Segment: "conditions kind n positives? predicted expected observed auc p",
    Regression: "conditions n loss baseline_loss p",
    Condition: "column op value",
    Comparison: "a b accuracy_difference mcnemar_p p_holm",
    BinaryComparison: "a b auc_difference z p mcnemar_p recall_difference fpr_difference cost_difference? cost_p? "
    "p_holm mcnemar_p_holm cost_p_holm? accuracy_difference accuracy_p_holm brier_difference brier_p_holm",
    ScoredComparison: "a b auc_difference z p p_holm brier_difference brier_p_holm",
    Check: "code status model? column?",
    Outcome: "text model passed measured threshold? failed?",
    FailedSlice: "column label",
    Grade: "label n positives expected observed jeffreys_p",
    Change: "model split? figure then now change p",
    Turnover: "code model? status",
}
PUBLISHED |= {RiskModel: PUBLISHED[BinaryModel], RiskSlice: PUBLISHED[BinarySlice], TagSlice: PUBLISHED[Slice]}


def record(result: object) -> dict[str, object]:
    keys = PUBLISHED[type(result)].replace("*", " ".join(getattr(result, "metrics", ()))).split()
    values = {key: getattr(result, key.rstrip("?")) for key in keys}
    # With costs, a missing p-value is still published.
    has_costs = values.get("cost_difference?") is not None
    return {key.rstrip("?"): value for key, value in values.items() if value is not None or "?" not in key or has_costs}
