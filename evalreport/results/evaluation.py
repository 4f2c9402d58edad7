"""The public result of `evaluate`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from evalreport.language.speaker import worded_errors
from evalreport.measures.curves import Curve
from evalreport.results.run import Results
from evalreport.results.serialise import to_dict


@dataclass(frozen=True)
class Remark:
    """A finding or the verdict, in the evaluation's language."""

    code: str
    model: str | None
    message: str


class Evaluation:
    """The figures of some models on the same cases. Attributes that the JSON also has are public."""

    def __init__(self, results: Results) -> None:
        self._results = results

    @property
    def task(self) -> str:
        """`binary` or `multiclass`, which decides the attributes of the data, the models and the comparisons."""
        return "multiclass" if self._results.predictions.is_multiclass else "binary"

    @property
    def data(self) -> Any:
        return self._results.figures.data

    @property
    def models(self) -> Mapping[str, Any]:
        """By name, in input order."""
        return {model.name: model for model in self._results.figures.models}

    @property
    def comparisons(self) -> tuple[Any, ...]:
        return tuple(self._results.figures.comparisons)

    @property
    def findings(self) -> tuple[Remark, ...]:
        say = self._results.speaker().say
        return tuple(Remark(found.code, found.model, say(found.statement)) for found in self._results.findings)

    @property
    def verdict(self) -> Remark:
        verdict = self._results.verdict
        return Remark(verdict.code, verdict.model, self._results.speaker().say_all(verdict.statements))

    def curve(self, model: str, label: object = None) -> Curve:
        """The exact ROC and precision–recall curves: arrays `threshold`, `fpr`, `recall` and `precision`.

        With more than two classes, `label` names the one to set against the rest.
        """
        with worded_errors(vars(self._results.settings)):
            return self._results.curve(model, None if label is None else str(label))

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return to_dict(self._results)

    def __repr__(self) -> str:
        return f"<Evaluation: {self.verdict.message}>"
