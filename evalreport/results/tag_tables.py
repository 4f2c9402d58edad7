"""The exported tables of tags that no published list gives as it stands."""

from collections.abc import Iterator

import numpy as np

from evalreport.measures.multilabel.model import TagModel
from evalreport.predictions import Flags
from evalreport.results.mistakes import MOST_ERRORS
from evalreport.results.records import record
from evalreport.results.run import Results


def tag_thresholds(model: TagModel) -> list[dict[str, object]]:
    return [{"label": tag.label} | record(point) for tag in model.tags for point in tag.thresholds]


def worst_taggings(results: Results) -> tuple[list[str], Iterator[list[object]]]:
    """`errors.csv`: the header, and each model's cases with the most wrong tags."""
    everything, places = results.predictions, results.predictions.origin.places
    named = [*dict.fromkeys(name for place in places for name in place(np.zeros(0, int)))]
    header = ["model"]
    for name in (*named, "missed", "given_in_error"):
        header.append(name + "_" if name in header else name)

    def listed(tags: Flags) -> str:
        return " | ".join(everything.classes[at] for at in np.flatnonzero(tags))

    def rows() -> Iterator[list[object]]:
        split, truth, measured = everything.split, everything.truth, results.measurements
        for model, whole, place in zip(everything.models, measured.models, places, strict=True):
            given = measured.task.answers(model, whole, results.settings)
            assert given is not None
            errors = (given != truth).sum(axis=1) * (split.codes == split.test if split else 1)
            cases = np.argsort(-errors, kind="stable")[: min(MOST_ERRORS, np.count_nonzero(errors))]
            where = place(cases)
            for at, case in enumerate(cases):
                own = (where[name][at] if name in where else None for name in named)
                yield [model.name, *own, listed(truth[case] & ~given[case]), listed(given[case] & ~truth[case])]

    return header, rows()
