"""`--sample`: several answers to one case, each on a row of its own."""

from dataclasses import replace

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs.dataset.cases import Cases
from evalreport.inputs.dataset.matching import id_codes
from evalreport.predictions import Array, Design, Flags
from evalreport.settings import Settings
from evalreport.settings.options import NO_CLUSTER


def refuse_unusable_samples(settings: Settings) -> None:
    if not settings.sample:
        return
    if not settings.id or settings.sample.casefold() in map(str.casefold, settings.id):
        raise InputError("input.sample_needs_id")
    for flag, is_given in (("--count", settings.count), ("--cluster none", settings.cluster == NO_CLUSTER)):
        if is_given:
            raise InputError("input.sample_conflict", flag=flag)


def case_codes(cases: Cases, settings: Settings) -> Array:
    """The case that each answer is to."""
    codes = id_codes([*dict.fromkeys(part.table for part in cases.parts)], settings.id)
    case = cases.numbers(dict.fromkeys(codes, settings.id[0]), lambda table, _: codes[table] * 1.0).astype(np.int64)
    for part in cases.parts:  # a sample that was never drawn is neither an error nor a reason to drop the others'
        if part.rows is not None and np.isin(case[part.rows < 0], case[part.rows >= 0]).any():
            raise InputError("input.fewer_samples", file=part.name, column=settings.sample)
    return case


def by_case(design: Design, codes: Array, truth: Array, kept: Flags, settings: Settings) -> Design:
    """The case is the cluster, unless a given one holds whole cases."""
    if len(np.unique(codes[kept])) == kept.sum():
        raise InputError("input.one_sample", column=settings.sample)
    if _varies(truth[kept], codes[kept]):
        raise InputError("input.truth_varies", columns=settings.id)
    if design.clusters is None:
        return replace(design, clusters=codes)
    if _varies(design.clusters[kept], codes[kept]):
        raise InputError("input.cluster_splits_case", column=settings.cluster)
    return design


def _varies(values: Array, codes: Array) -> bool:
    _, first, case = np.unique(codes, return_index=True, return_inverse=True)
    return bool((values != values[first][case]).any())
