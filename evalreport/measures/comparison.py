"""Paired comparisons of models on the same cases. Every difference is `a − b`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from evalreport.measures.estimate import Estimate, critical, normal, undefined
from evalreport.measures.ranking import Area, se_of_placements
from evalreport.measures.significance import holm, mcnemar, normal_p, sign_test
from evalreport.measures.variance import Sample, effective_size, standard_error
from evalreport.predictions import Flags
from evalreport.settings import Settings


@dataclass(frozen=True, eq=False)
class Contender:
    """What a comparison needs of a model, row by row."""

    name: str
    area: Area
    flagged: Flags  # at its operating point


@dataclass(frozen=True)
class Comparison:
    a: str
    b: str
    auc_difference: Estimate
    z: float | None
    p: float | None
    mcnemar_p: float | None
    recall_difference: Estimate
    fpr_difference: Estimate
    cost_difference: Estimate | None = None
    cost_p: float | None = None
    p_holm: float | None = None
    mcnemar_p_holm: float | None = None
    cost_p_holm: float | None = None


def compare(contenders: Sequence[Contender], sample: Sample, settings: Settings) -> tuple[Comparison, ...]:
    pairs = [_pair(a, b, sample, settings) for a, b in combinations(contenders, 2)]
    adjusted = [holm([getattr(pair, test) for pair in pairs]) for test in ("p", "mcnemar_p", "cost_p")]
    return tuple(
        replace(pair, p_holm=of_auc, mcnemar_p_holm=of_mcnemar, cost_p_holm=of_cost)
        for pair, of_auc, of_mcnemar, of_cost in zip(pairs, *adjusted, strict=True)
    )


def _pair(a: Contender, b: Contender, sample: Sample, settings: Settings) -> Comparison:
    difference, z, p = _delong(a.area, b.area, sample, settings.level)
    only_a, only_b = a.flagged & ~b.flagged, b.flagged & ~a.flagged
    cost_difference, cost_p = _cost_difference(only_a, only_b, sample, settings) if settings.has_costs else (None, None)
    return Comparison(
        a=a.name,
        b=b.name,
        auc_difference=difference,
        z=z,
        p=p,
        mcnemar_p=mcnemar(a.flagged == sample.truth, b.flagged == sample.truth, sample.design),
        recall_difference=rate_difference(only_a, only_b, sample.truth, sample, settings.level)
        or undefined("no_positives"),
        fpr_difference=rate_difference(only_a, only_b, ~sample.truth, sample, settings.level)
        or undefined("no_negatives"),
        cost_difference=cost_difference,
        cost_p=cost_p,
    )


def _delong(a: Area, b: Area, sample: Sample, level: float) -> tuple[Estimate, float | None, float | None]:
    """The difference in AUC, its z and its p-value."""
    if a.deviations is None or b.deviations is None or a.auc.value is None or b.auc.value is None:
        return a.auc if a.auc.value is None else b.auc, None, None
    gap = a.auc.value - b.auc.value
    gap = gap if abs(gap) > 1e-15 else 0.0
    se = se_of_placements(a.deviations - b.deviations, sample)
    difference = replace(normal(gap, se, level), se=None)
    if se:
        return difference, gap / se, normal_p(gap / se)
    if gap == 0:
        return difference, 0.0, 1.0
    # Every case favours the same model by the same amount. No z exists, but the smaller class's signs do.
    return difference, None, None if se is None else sign_test(min(sample.positives, sample.negatives), 0)


def rate_difference(only_a: Flags, only_b: Flags, among: Flags, sample: Sample, level: float) -> Estimate | None:
    """The difference in the share of one class that is flagged.

    The interval is Bonett and Price's (2012): Wald's after adding one case to each kind of disagreement.
    """
    if not among.any():
        return None
    design, size = sample.design, effective_size(sample.design, among)
    if design.mass is None:
        total, wins, losses = size, np.count_nonzero(only_a & among), np.count_nonzero(only_b & among)
    else:
        total, wins, losses = (design.mass.sum(where=rows) for rows in (among, only_a & among, only_b & among))
    value, disagreement = float((wins - losses) / total), float((wins + losses) / total)
    if design.weights is not None or design.clusters is not None:
        se = standard_error((only_a.astype(float) - only_b - value) * among / total, design)
        if se and disagreement > value**2:
            size = min(size, (disagreement - value**2) / se**2)
    centre = value * size / (size + 2)
    half = critical(level) * math.sqrt(((disagreement * size + 2) / (size + 2) - centre**2) / (size + 2))
    return Estimate(value, max(-1.0, min(value, centre - half)), min(1.0, max(value, centre + half)))


def _cost_difference(only_a: Flags, only_b: Flags, sample: Sample, settings: Settings) -> tuple[Estimate, float | None]:
    """Per case, with its p-value. As for the rates, each class gets one more disagreement of each kind."""
    rate, cost_fp, cost_fn = sample.prevalence(settings), settings.cost_fp or 0, settings.cost_fn or 0
    extra = (only_a.astype(float) - only_b) * np.where(sample.truth, -cost_fn, cost_fp)
    of_positives, of_negatives = sample.by_class(extra)
    value = rate * of_positives + (1 - rate) * of_negatives
    se = sample.se_of_mean(extra - value, settings)
    if se is None:
        return normal(value, None, settings.level), None
    for cost, rows in ((rate * cost_fn, sample.truth), ((1 - rate) * cost_fp, ~sample.truth)):
        se = math.hypot(se, math.sqrt(2) * cost / (effective_size(sample.design, rows) + 2))
    return replace(normal(value, se, settings.level), se=None), normal_p(value / se) if se else 1.0
