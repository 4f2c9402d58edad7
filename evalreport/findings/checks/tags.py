"""Whether a rival loses a tag that the model in use gives well, whatever it does over all of them."""

from collections.abc import Iterator

from evalreport.findings.claim import Figure
from evalreport.findings.claims.tags import WorseOnTag
from evalreport.findings.faults import Check
from evalreport.measures.multilabel.model import FEWEST_TO_RANK
from evalreport.measures.multilabel.task import TagMeasurements
from evalreport.measures.statistics.gaps import Status, exceeds, side, worst
from evalreport.settings import Settings

_MATERIAL = 0.1  # in a tag's F1


def tag_checks(measured: TagMeasurements, settings: Settings) -> Iterator[Check]:
    """The two intervals are joined as if independent, which on the same cases errs towards silence."""
    models = {model.name: model for model in measured.models}
    if (old := models.pop(settings.baseline or "", None)) is None:
        return
    for name, model in models.items():
        pairs = [pair for pair in zip(model.tags, old.tags, strict=True) if pair[0].positives >= FEWEST_TO_RANK]
        statuses: list[Status] = []
        losses = []
        for own, other in sorted(pairs, key=lambda pair: (pair[0].f1.value or 0) - (pair[1].f1.value or 0)):
            now, then = (side(tag.f1, settings.level, measured.data.freedom) for tag in (own, other))
            statuses.append(exceeds(then, now, _MATERIAL, len(pairs)) if now and then else "untested")
            if statuses[-1] == "found":
                losses.append(WorseOnTag(name, old.name, own.label, Figure("f1", own.f1), Figure("f1", other.f1)))
        yield Check("worse_on_tag", worst(statuses), name, None, tuple(losses[:2]))
