"""The task of several tags for each case."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from evalreport.errors import InputError
from evalreport.measures.binary.applicable import check_settings
from evalreport.measures.binary.curves import Curve, curve
from evalreport.measures.comparison import Comparison, PairedTest, compare
from evalreport.measures.data import DataSummary, summarise_data
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.multilabel.model import TagModel, measure_model
from evalreport.measures.multilabel.pooled import Tagging, paired_tests
from evalreport.measures.multilabel.thresholds import given_tags, tag_tally
from evalreport.measures.slices.slice import KINDS, Slice
from evalreport.measures.slices.stability import Reference
from evalreport.measures.statistics.estimate import Estimate
from evalreport.measures.task import DefaultThresholds, Measurements, Task
from evalreport.predictions import Flags, Model, Predictions
from evalreport.settings import EVALUATION, Settings
from evalreport.settings.declaration import flag

_OPTIONS = "thresholds at inclusive beta level baseline focus margin require forbid previous"  # any other is refused
_TUNING_RULES = ("youden", "f1", "fbeta")
_FACTS_NOT_SOUGHT = (  # `--forbid` would take silence for their absence
    "labels_permuted no_positive_predictions unknown_answers pooling_misleads class_never_true curves_cross "
    "not_probabilities"
)


@dataclass(frozen=True)
class TagData(DataSummary):
    """Its classes are the tags, of which a case has any number."""

    size: int

    @property
    def n(self) -> int:
        return self.size

    @property
    def tags(self) -> tuple[str, ...]:
        return self.classes


@dataclass(frozen=True, kw_only=True, repr=False)
class TagSlice(Slice):
    size: int

    @property
    def n(self) -> int:
        return self.size


class TagComparison(Comparison):
    @property
    def micro_f1_difference(self) -> Estimate:
        return self.tests["micro_f1"].difference

    @property
    def exact_match_difference(self) -> Estimate:
        return self.tests["exact_match"].difference


class TagMeasurements(Measurements[TagModel]):
    pass


class TagTask(Task):
    name = "multilabel"
    main_metric = "micro_f1"
    key_metrics = ("macro_f1", "exact_match", "hamming_loss", "auc")
    table_metrics = tracked_metrics = (
        *("micro_f1", "micro_recall", "micro_precision", "macro_f1", "exact_match", "hamming_loss"),
        *("auc", "average_precision"),
    )
    slice_metrics = dict.fromkeys(KINDS, ("micro_f1", "micro_recall", "micro_precision", "exact_match"))
    gap_metrics = ("micro_f1",)
    section_folders = ("sections/tags", "sections")

    def measure(
        self, test: Predictions, everything: Predictions, settings: Settings, listed: DefaultThresholds | None
    ) -> TagMeasurements:
        _refuse_other_options(settings)
        data = TagData(**vars(summarise_data(test, settings)), size=_size(test))
        if data.true_classes < 2:
            raise InputError("tags.too_few")
        check_settings(test, settings)
        validation = everything.validation_rows()
        measured = [measure_model(model, test, validation, settings) for model in test.models]
        models, taggings = tuple(model for model, _ in measured), {model.name: one for model, one in measured}
        _refuse_flattered_conclusions(models, settings)
        pairs = compare([*taggings], lambda a, b: paired_tests(taggings[a], taggings[b], settings.level), TagComparison)
        return TagMeasurements(self, data, models, pairs, self.main_metric)

    def measure_slice(
        self,
        part: Slice,
        rows: Predictions,
        model: Model,
        whole: ModelEvaluation,
        reference: Reference | None,
        settings: Settings,
    ) -> TagSlice:
        metrics = self._tagging(rows, model, whole, settings).metrics(settings.level)
        return TagSlice(**vars(replace(part, metrics=metrics)), size=_size(rows))

    def compare_in_slice(
        self, rows: Predictions, a: Model, b: Model, whole: Measurements[ModelEvaluation], settings: Settings
    ) -> dict[str, PairedTest]:
        own, other = (self._tagging(rows, model, whole.model(model.name), settings) for model in (a, b))
        return paired_tests(own, other, settings.level)

    def answers(self, model: Model, whole: ModelEvaluation, settings: Settings) -> Flags:
        assert isinstance(whole, TagModel)
        return given_tags(model, [tag.choice.threshold for tag in whole.tags], settings)

    def reference(self, rows: Predictions, model: Model) -> None:
        return None

    def curve(self, rows: Predictions, model: Model, label: str | None, settings: Settings) -> Curve:
        if label not in rows.classes:
            raise InputError("tags.curve", labels=rows.classes)
        return curve(tag_tally(rows, model, rows.classes.index(label)), settings)

    def _tagging(self, rows: Predictions, model: Model, whole: ModelEvaluation, settings: Settings) -> Tagging:
        width = sum(recall is not None for recall in whole.recalls)
        return Tagging(rows.truth, self.answers(model, whole, settings), rows.design, width)


def _size(rows: Predictions) -> int:
    return rows.design.count(np.ones(len(rows.truth), bool))


def _refuse_other_options(settings: Settings) -> None:
    usual = Settings().stored(EVALUATION)
    given = (name for name, value in settings.stored(EVALUATION).items() if value != usual.get(name))
    refused = [flag(name) for name in given if name not in _OPTIONS.split()]
    refused += [f"--at {rule}" for rule in settings.at if rule.target is None and rule.name not in _TUNING_RULES]
    refused += [f"--forbid {one.code}" for one in settings.forbid if one.code in _FACTS_NOT_SOUGHT.split()]
    if refused:
        raise InputError("tags.option", flag=refused[0])


def _refuse_flattered_conclusions(models: Sequence[TagModel], settings: Settings) -> None:
    """A threshold tuned for each tag flatters a model far more than one does, and no test here allows for it."""
    if any(model.is_tuned for model in models) and (len(models) > 1 or settings.require or settings.previous):
        raise InputError("tags.tuned")
