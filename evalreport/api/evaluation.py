"""The public result of `evaluate`."""

import html
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, cast

from evalreport.documents.content.first_page import first_page
from evalreport.documents.content.overview import overview
from evalreport.documents.tables import printed
from evalreport.errors import InputError
from evalreport.findings.faults import Check
from evalreport.language.translator import worded_errors
from evalreport.measures.binary.curves import Curve
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.paired import BinaryComparison
from evalreport.measures.data import BinaryData
from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.measures.multilabel.model import Swap, TagEvaluation
from evalreport.results.run import Results
from evalreport.results.serialise import to_dict
from evalreport.results.tables import Sheet, full_tables

if TYPE_CHECKING:
    import pandas  # type: ignore[import-untyped]
    import polars


class AnyModel(BinaryModel, MulticlassModel):
    """For type checkers, which cannot know the task: a model has the attributes of the one that `task` names."""

    tags: tuple[TagEvaluation, ...]
    swaps: tuple[Swap, ...]


@dataclass(frozen=True)
class Conclusion:
    """A finding, the verdict or the decision, in the evaluation's language."""

    code: str
    model: str | None
    message: str
    column: str | None = None  # of groups, periods or splits, where it is about one
    reasons: tuple["Conclusion", ...] = ()  # of a decision that is `not_yet`
    threshold: float | None = None  # of one that is `move_threshold`
    cases_needed: int | None = None  # of a verdict that is unresolved
    cheapest: str | None = None  # of a verdict with `overhead`


@dataclass(frozen=True)
class RequirementResult:
    """One requirement, checked for one model."""

    text: str
    model: str
    passed: bool
    message: str
    measured: float | None = None  # of several slices, the worst
    threshold: float | None = None


class Evaluation:
    """The figures of some models on the same cases. Attributes that the JSON also has are public."""

    def __init__(self, results: Results) -> None:
        self._results = results

    @property
    def task(self) -> str:
        """`binary`, `multiclass` or `multilabel`, which decides the attributes of the data, models and comparisons."""
        return self._results.measurements.task.name

    @property
    def data(self) -> BinaryData:
        """How many cases there are. With more than two classes it is a `DataSummary`, which has no positives."""
        return cast(BinaryData, self._results.measurements.data)

    @property
    def models(self) -> Mapping[str, AnyModel]:
        """By name, in input order."""
        return {model.name: cast(AnyModel, model) for model in self._results.measurements.models}

    @property
    def comparisons(self) -> tuple[BinaryComparison, ...]:
        """Each pair of models. With more than two classes each is a `Comparison`, of accuracy alone."""
        return cast(tuple[BinaryComparison, ...], self._results.measurements.comparisons)

    @property
    def findings(self) -> tuple[Conclusion, ...]:
        """The warnings, the gravest first."""
        t = self._results.translator().translate_all
        return tuple(Conclusion(one.code, one.model, t(one.claims), one.column) for one in self._results.findings)

    @property
    def verdict(self) -> Conclusion:
        """Which model is best, and whether the data show it."""
        verdict = self._results.verdict
        message = self._results.translator().translate_all(verdict.claims)
        return Conclusion(
            verdict.code, verdict.model, message, cases_needed=verdict.cases_needed, cheapest=verdict.cheapest
        )

    @property
    def decision(self) -> Conclusion | None:
        """With `baseline`: `replace`, `not_yet`, `move_threshold`, `keep` or `undecided`, and the rival in question."""
        if (made := self._results.decision) is None:
            return None
        t = self._results.translator().translate_all
        reasons = tuple(Conclusion(one.code, made.model, t([one.claim])) for one in made.reasons)
        return Conclusion(made.code, made.model, t(made.words), reasons=reasons, threshold=made.threshold)

    @property
    def checks(self) -> tuple[Check, ...]:
        """Each check that applies, with its `status`: `found`, `clear`, or `untested` for lack of cases."""
        return self._results.checks

    @property
    def requirements(self) -> tuple[RequirementResult, ...]:
        """Each of `require`, for each model that it applies to."""
        t = self._results.translator().translate_all
        return tuple(
            RequirementResult(o.text, o.model, o.passed, t(o.words), o.measured, o.threshold)
            for o in self._results.requirements
        )

    @property
    def passed(self) -> bool:
        """Whether every requirement is met. True when there is none."""
        return self._results.passed

    def metrics(self) -> dict[str, float]:
        """For an experiment tracker: `MODEL.METRIC`, and its interval as `.low` and `.high`, where they are defined."""
        return {
            f"{model.name}.{name}{suffix}": float(value)
            for model in self._results.measurements.models
            for name, figure in model.all_metrics.items()
            for suffix, value in (("", figure.value), (".low", figure.low), (".high", figure.high))
            if value is not None
        }

    def curve(self, model: str, label: object = None) -> Curve:
        """The exact ROC and precision–recall curves: arrays `threshold`, `fpr`, `recall` and `precision`.

        With more than two classes, `label` names the one to set against the rest; with tags, the tag.
        """
        with worded_errors(vars(self._results.settings)):
            return self._results.curve(model, None if label is None else str(label))

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return to_dict(self._results)

    def to_pandas(self, table: str) -> "pandas.DataFrame":
        """A table that `--export` writes, such as `"thresholds"` or `"groups"`. It needs pandas."""
        import pandas

        header, rows = self._table(table)
        frame = pandas.DataFrame(list(rows), columns=header)
        return frame.astype(dict.fromkeys(frame.columns[frame.isna().all()], float))

    def to_polars(self, table: str) -> "polars.DataFrame":
        """A table that `--export` writes, such as `"thresholds"` or `"groups"`."""
        import polars

        header, rows = self._table(table)
        frame = polars.DataFrame(list(rows), header, orient="row", infer_schema_length=None)
        return frame.cast({polars.Null: polars.Float64})

    def _table(self, name: str) -> Sheet:
        if found := full_tables(self._results).get(name):
            return found
        from evalreport.documents.templating.compose import compose
        from evalreport.documents.writers.export import exported_tables

        review = replace(self._results, settings=replace(self._results.settings, kind="review", sections=("all",)))
        with worded_errors(vars(review.settings)):
            if name not in (tables := exported_tables(review, compose(review))):
                raise InputError("unknown_table", name=str(name), choices=sorted(tables))
        return tables[name]

    def __repr__(self) -> str:
        return f"<Evaluation: {self.verdict.message}>"

    def _repr_html_(self) -> str:
        results = self._results
        translator, page = results.translator(), first_page(results)
        shown = printed(overview(results), translator)
        rows = [("th", shown.headings), *(("td", [cell.in_one_line for cell in row]) for row in shown.rows)]
        cells = ("".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in row) for tag, row in rows)
        notes = [translator.translate_all([page.headline, *page.lead])]
        notes += [f"({mark}) {sentence}" for mark, sentence in shown.footnotes.items()]
        notes += [
            translator.translate(
                "terminal.row", mark=row.mark, topic=row.topic, line=translator.translate_all(row.line)
            )
            for row in page.checklist
        ]
        paragraphs = "".join(f"<p>{html.escape(note)}</p>" for note in notes)
        table = "".join(f"<tr>{row}</tr>" for row in cells)
        # The class keeps a notebook from reading a name's dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore"><table>{table}</table>{paragraphs}</div>'
