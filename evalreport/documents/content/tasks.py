"""What each task supplies to the documents."""

from collections.abc import Callable
from typing import NamedTuple

from evalreport.documents.content import binary, binary_portrait, multiclass, multilabel, risk, scored
from evalreport.documents.content.portrait import Portrait
from evalreport.findings.statement import Statement
from evalreport.measures.binary.risk import RiskTask
from evalreport.measures.binary.task import BinaryTask
from evalreport.measures.multiclass.task import MulticlassTask
from evalreport.measures.multilabel.task import TagTask
from evalreport.results.run import Results


class Presenter(NamedTuple):
    cases: Callable[[Results], Statement]  # what was read, in one sentence
    portrait: Callable[[Results], Portrait]
    context: Callable[[Results], dict[str, object]]  # the values that its sections see


_PRESENTERS = {
    BinaryTask: Presenter(scored.cases, binary_portrait.portrait, binary.context),
    RiskTask: Presenter(scored.cases, risk.portrait, risk.context),
    MulticlassTask: Presenter(multiclass.cases, multiclass.portrait, multiclass.context),
    TagTask: Presenter(multilabel.cases, multilabel.portrait, multilabel.context),
}


def presenter(results: Results) -> Presenter:
    return _PRESENTERS[type(results.measurements.task)]
