"""Everything that is looked for, declared once, and what comes of looking."""

from dataclasses import dataclass

from evalreport.findings.claim import Claim
from evalreport.measures.statistics.gaps import Status


@dataclass(frozen=True)
class Fault:
    """Its name in a sentence is under `[check]` in the locale files."""

    code: str
    section: str  # of the review, unless a column's kind decides
    topic: str = ""  # the key of its row on the first page; without one, it is a note for the reviewer
    remedy: str = ""  # the key of what to do about it
    advice: str = ""  # the same with flags, for the terminal
    needs: tuple[str, ...] = ()  # options; `a|b` is either
    is_fact: bool = False  # it needs no test, so it is listed only where it is found
    undoes: bool = False  # it puts the page's answer in doubt, so the lead says it
    is_misreading: bool = False  # likely, so it matters in any model
    at_threshold: bool = False


_GRAVEST_FIRST = (
    Fault("one_class", "data"),
    Fault("labels_permuted", "data", "topic.classes", is_fact=True, undoes=True, is_misreading=True),
    Fault("worse_than_chance", "data", "topic.chance", "remedy.reverse", undoes=True, is_misreading=True),
    Fault("no_better_than_chance", "data", "topic.chance", undoes=True),
    Fault("near_perfect", "data", "topic.plausible", "remedy.leak", undoes=True),
    Fault(
        "no_positive_predictions",
        "confusion",
        "topic.threshold",
        "remedy.threshold",
        "advice.threshold",
        is_fact=True,
        at_threshold=True,
    ),
    Fault("class_never_predicted", "classes", "topic.classes", is_fact=True),
    Fault("unknown_answers", "data", "topic.answers", is_fact=True, is_misreading=True),
    Fault("worse_than_previous", "previous", "topic.previous", "remedy.retrain", needs=("previous",)),
    Fault("grade_underestimated", "grades", "topic.grades", "remedy.grades", needs=("grade",), undoes=True),
    Fault("ids_in_two_splits", "splits", "topic.splits", "remedy.split", needs=("split", "id"), undoes=True),
    Fault(
        "pooling_misleads",
        "subgroups",
        "topic.groups",
        "remedy.within",
        needs=("group|fold",),
        is_fact=True,
        undoes=True,
    ),
    Fault("worse_at_threshold", "comparison", "topic.workload", needs=("baseline",), at_threshold=True),
    Fault("worse_on_tag", "classes", "topic.tags", needs=("baseline",)),
    Fault("few_cases", "data", "topic.enough", "remedy.label"),
    Fault("few_clusters", "data", "topic.enough", needs=("cluster",)),
    Fault("rows_dropped", "data", "topic.complete", is_fact=True, undoes=True, is_misreading=True),
    Fault("class_never_true", "data", is_fact=True),
    Fault("curves_cross", "ranking", "topic.everywhere", "remedy.use", is_fact=True, at_threshold=True),
    Fault("overfit", "splits", "topic.splits", needs=("split",)),
    Fault("performance_drift", "stability", "topic.periods", "remedy.retrain", needs=("period",), undoes=True),
    Fault("drift", "stability", "topic.periods", "remedy.inputs", needs=("period|split",)),
    Fault("weak_segment", "segments", "topic.segments", "remedy.apart", needs=("feature",)),
    Fault("segment_regression", "segments", "topic.segments", "remedy.keep"),
    Fault("group_gap", "subgroups", "topic.groups", "remedy.apart", needs=("group",)),
    Fault("worse_in_group", "subgroups", "topic.groups", "remedy.keep", needs=("baseline", "group|period|feature")),
    Fault("fold_gap", "folds", "topic.folds", "remedy.fold", needs=("fold",), undoes=True),
    Fault("miscalibrated", "calibration", "topic.probabilities", "remedy.recalibrate"),
    Fault("group_miscalibrated", "subgroups", "topic.groups", "remedy.recalibrate_groups", needs=("group",)),
    Fault("identical_predictions", "comparison", is_fact=True),
    Fault("repeated_ids", "data", is_fact=True),
    Fault("threshold_tuned_on_test", "thresholds", advice="advice.tuning", is_fact=True, at_threshold=True),
    Fault("accuracy_misleads", "confusion", at_threshold=True),
    Fault("hard_labels", "data", is_fact=True),
    Fault("not_probabilities", "data", is_fact=True),
)
FAULTS = {fault.code: fault for fault in _GRAVEST_FIRST}
CODES = tuple(FAULTS)
OF_KIND = {  # the section and the topic of a check on some slices
    "groups": ("subgroups", "topic.groups"),
    "periods": ("stability", "topic.periods"),
    "splits": ("splits", "topic.splits"),
    "folds": ("folds", "topic.folds"),
    "grades": ("grades", "topic.grades"),
    "segments": ("segments", "topic.segments"),
}


@dataclass(frozen=True)
class Check:
    """What came of looking for one fault. One that is `found` is a finding. Only `clear` may reassure."""

    code: str
    status: Status
    model: str | None = None
    column: str | None = None
    claims: tuple[Claim, ...] = ()  # what was found, and then what goes with it; or a doubt that stays
    kind: str = ""  # of the slices that it looked at

    @property
    def fault(self) -> Fault:
        return FAULTS[self.code]

    @property
    def section(self) -> str:
        return OF_KIND[self.kind][0] if self.kind else self.fault.section

    @property
    def remedy(self) -> str:
        """A period cannot be treated apart."""
        is_apart = self.fault.remedy in ("remedy.apart", "remedy.keep")
        return "remedy.retrain" if is_apart and self.kind == "periods" else self.fault.remedy

    @property
    def topic(self) -> str:
        return OF_KIND[self.kind][1] if self.kind else self.fault.topic


def found(code: str, model: str | None, *claims: Claim) -> Check:
    return Check(code, "found", model, None, claims)
