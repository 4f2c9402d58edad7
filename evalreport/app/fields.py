"""Which options each step shows. They are only named here: `settings` declares and parses them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from evalreport.predictions import Predictions
from evalreport.settings import DATA, OPTIONS


@dataclass(frozen=True)
class Purpose:
    kind: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Sample:
    purpose: str
    options: Mapping[str, object] = field(default_factory=dict)


_POLICY = ("at", "cost_fp", "cost_fn", "currency", "capacity")
PURPOSES = {
    "decide": Purpose("summary", ("baseline", *_POLICY)),
    "review": Purpose("review", ("baseline", *_POLICY, "thresholds")),
    "validate": Purpose("review", ("require", "previous", "baseline", "at")),
    "teach": Purpose("handout", ("at", "thresholds", "answers", "variants", "roster")),
    "examine": Purpose("exam", ("variants", "roster", "answers", "seed")),
}
OWN_WORDS = ("title", "author", "case_name", "positive_name", "logo", "notes", "lang", "paper")
SAMPLES = {
    "churn": Sample("decide"),
    "subscribers": Sample("review", {"feature": ["age", "plan", "tenure", "spend", "complaints", "region", "channel"]}),
    "credit": Sample(
        "validate",
        {"truth": "default", "score": ["pd"], "split": "sample", "period": "quarter", "grade": "grade", "at": "none"},
    ),
    "lecture": Sample("teach"),
    "breast_cancer": Sample("review"),
    "digits": Sample("review"),
}
CHOICES = {
    "lang": ("en", "es", "es-ES", "es-MX"),
    "paper": ("a4", "letter"),
    "missing": ("drop", "wrong"),
    "letter_case": ("keep", "merge"),
}
OF_DATA = [name for name, option in OPTIONS.items() if option.group == DATA]
ROLES = [name for name in OF_DATA if OPTIONS[name].metavar == "column"]
OF_READING = [name for name in OF_DATA if name not in ROLES and OPTIONS[name].metavar not in ("file", "folder")]


def fields_for(purpose: str, predictions: Predictions) -> list[str]:
    """The purpose's options that exist, and that could change a report on these predictions."""
    idle = set()
    if len(predictions.models) == 1:
        idle.add("baseline")
    if predictions.is_multiclass and PURPOSES[purpose].kind in ("summary", "review"):
        idle.update(_POLICY, ["thresholds"])
    if all(model.is_labels for model in predictions.models):
        idle.update(["at", "thresholds", "capacity"])
    return [name for name in PURPOSES[purpose].options if name in OPTIONS and name not in idle]
