"""All the figures of one model that gives tags."""

import math
from dataclasses import dataclass, field

import numpy as np

from evalreport.measures.binary.ranking import area, average_precision, gini
from evalreport.measures.binary.thresholds.operating import Choice, listed_thresholds
from evalreport.measures.binary.thresholds.point import Point, point_at
from evalreport.measures.metrics import Metrics
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.multiclass.ranking import Roc, thinned
from evalreport.measures.multilabel.pooled import Tagging
from evalreport.measures.multilabel.ranking import MeanRanking
from evalreport.measures.multilabel.thresholds import given_tags, rule_for, tag_choice, tag_tally
from evalreport.measures.statistics.estimate import Estimate
from evalreport.measures.statistics.variance import Sample, effective_size
from evalreport.predictions import Model, Predictions
from evalreport.settings import Settings

FEWEST_TO_RANK = 30  # cases. With fewer, a tag is never called weak
_COMMONEST = 10
_CHANCE = 0.05


@dataclass(frozen=True, repr=False)
class TagEvaluation(Metrics):
    """One tag, as a task of two classes."""

    label: str
    positives: int
    metrics: dict[str, Estimate]
    thresholds: tuple[Point, ...]
    operating_point: Point
    choice: Choice
    roc: Roc | None = field(compare=False)

    @property
    def n(self) -> int:
        return self.positives

    @property
    def all_metrics(self) -> dict[str, Estimate]:
        return {**self.metrics, **self.operating_point.metrics}


@dataclass(frozen=True)
class Swap:
    """Cases that miss one tag and are given another in error."""

    missed: str
    given: str
    cases: float  # whole, unless cases are weighted
    of_misses: float  # as a share of the cases that miss that tag
    is_clear: bool  # far commoner than unrelated errors would make it, allowing for every pair of tags


@dataclass(frozen=True, kw_only=True, repr=False)
class TagModel(ModelEvaluation):
    """A model that gives each case any number of tags."""

    tags: tuple[TagEvaluation, ...]
    swaps: tuple[Swap, ...]  # the commonest
    beyond_chance: Estimate

    @property
    def main_metric(self) -> str:
        return "micro_f1"

    @property
    def skill_metric(self) -> str:
        return "auc" if self.is_tuned else "micro_f1"

    @property
    def skill(self) -> Estimate:
        """Thresholds that were tuned on these cases would find some in noise."""
        return gini(self.auc) if self.is_tuned else self.beyond_chance

    @property
    def recalls(self) -> tuple[float | None, ...]:
        return tuple(tag.recall.value for tag in self.tags)

    @property
    def classes(self) -> tuple[TagEvaluation, ...]:
        """For what draws or exports a curve for each class."""
        return self.tags

    @property
    def is_tuned(self) -> bool:
        return any(tag.choice.tuned_on == "test" for tag in self.tags)

    @property
    def weakest_first(self) -> list[TagEvaluation]:
        """By F1, of the tags with enough cases to say."""
        judged = (tag for tag in self.tags if tag.positives >= FEWEST_TO_RANK)
        return sorted(judged, key=lambda tag: (tag.f1.value or 0, -tag.positives))


def measure_model(
    model: Model, test: Predictions, validation: Predictions | None, settings: Settings
) -> tuple[TagModel, Tagging]:
    """A rule of `--at` is tuned on the validation rows, where there are some."""
    rule, means, tags = rule_for(model, settings), MeanRanking(len(test.truth), test.design), []
    for index, label in enumerate(test.classes):
        tallied = tag_tally(test, model, index)
        sample = Sample(np.ascontiguousarray(test.truth[:, index]), test.design)
        if validation and rule and rule.name != "number":
            held_out = next(one for one in validation.models if one.name == model.name)
            choice = tag_choice(tag_tally(validation, held_out, index), rule, settings, "validation")
        else:
            choice = tag_choice(tallied, rule, settings, "test")
        ranked = area(tallied, sample, settings.level)
        metrics = {"auc": ranked.auc, "average_precision": average_precision(tallied, sample, ranked, settings.level)}
        means.add(tallied, sample, ranked, metrics["average_precision"])
        listed = listed_thresholds(tallied, test.models, settings, None)
        listed = listed if settings.thresholds else listed[::2]  # half the usual list, since each tag has one
        at = {threshold: point_at(threshold, tallied, sample, settings) for threshold in {choice.threshold, *listed}}
        points, point = [at[threshold] for threshold in listed], at[choice.threshold]
        roc = None if ranked.auc.value is None else thinned(tallied)
        tags.append(TagEvaluation(label, sample.positives, metrics, tuple(points), point, choice, roc))
    given = given_tags(model, [tag.choice.threshold for tag in tags], settings)
    tagging = Tagging(test.truth, given, test.design, sum(tag.positives > 0 for tag in tags))
    evaluation = TagModel(
        name=model.name,
        column=model.column,
        is_labels=model.is_labels,
        metrics=tagging.metrics(settings.level)
        | means.metrics(settings.level, "labels_only" if model.is_labels else "one_class"),
        calibration=None,
        tags=tuple(tags),
        swaps=_commonest_swaps(tagging, test.classes),
        beyond_chance=tagging.kappa(settings.level),
    )
    return evaluation, tagging


def _commonest_swaps(tagging: Tagging, labels: tuple[str, ...]) -> tuple[Swap, ...]:
    missed, extra = tagging.truth & ~tagging.given, np.ascontiguousarray(tagging.given & ~tagging.truth)
    together = np.array([np.einsum("i,ij->j", tagging.mass[rows], extra[rows]) for rows in missed.T])
    misses, (ones, others) = tagging.by_tag(missed), np.nonzero(together)
    order = np.argsort(-together[ones, others], kind="stable")[:_COMMONEST]
    expected = np.outer(misses, tagging.by_tag(extra)) / tagging.mass.sum()
    size = effective_size(tagging.design, np.ones(len(missed), bool))
    unit = tagging.mass.sum() / min(size, tagging.design.cluster_count or size)

    def is_clear(seen: float, usual: float) -> bool:
        """By Chernoff's bound on a Poisson count."""
        surprise = (seen * math.log(seen / usual) - seen + usual) / unit
        return bool(seen > usual and surprise > math.log(len(labels) ** 2 / _CHANCE))

    amount = round if tagging.design.weights is None else float
    return tuple(
        Swap(labels[a], labels[b], amount(seen), min(1.0, float(seen / misses[a])), is_clear(seen, expected[a, b]))
        for a, b, seen in zip(ones[order], others[order], together[ones, others][order], strict=True)
    )
