"""A threshold within a capacity or on expected savings, and what the other courses would give."""

from dataclasses import dataclass, replace

from evalreport.errors import InputError
from evalreport.measures.binary.tally import Tally, flagged, priced, tally
from evalreport.measures.binary.thresholds.capacity import Workload, queue
from evalreport.measures.binary.thresholds.operating import Choice, choose, rule_for
from evalreport.measures.binary.thresholds.point import Point, point_at
from evalreport.measures.statistics.variance import Sample
from evalreport.predictions import Predictions
from evalreport.settings import Settings

_MORE = (1.5, 2)  # times the capacity


@dataclass(frozen=True)
class Room:
    """The operating point that another capacity would give."""

    capacity: int
    point: Point


class Chooser:
    """Chooses a model's threshold. A capacity holds of the reported rows; a rule reads the validation rows, if any."""

    def __init__(self, tallied: Tally, test: Predictions, validation: Predictions | None, settings: Settings) -> None:
        self._tally, self._test = priced(tallied, test.truth, test.design), test
        self._workload = Workload(tallied, test) if settings.most_flagged else None
        self._validation = None
        if validation:
            own = next(model for model in validation.models if model.name == tallied.model.name)
            self._validation = priced(
                tally(own, validation.truth, validation.design), validation.truth, validation.design
            )

    def within(self, settings: Settings) -> Tally:
        """The reported rows' tally, with its limit."""
        if self._workload is None or settings.most_flagged is None:
            return self._tally
        return replace(self._tally, limit=self._workload.last_cut(settings.most_flagged))

    def refuse_an_empty_queue(self, settings: Settings) -> None:
        if self.within(settings).limit == 0:
            self._refuse("policy.capacity_out_of_reach", self._tally.threshold(1, settings.inclusive), settings)

    def choose(self, settings: Settings) -> Choice:
        own, other, inclusive = self.within(settings), self._validation, settings.inclusive
        if own.limit is None:
            return choose(other, settings, "validation") if other else choose(own, settings)
        fitting = own.threshold(own.limit, inclusive)
        if other and rule_for(own, settings).name not in ("number", "labels", "capacity", "expected"):
            choice = choose(replace(other, limit=other.cut(fitting, inclusive)), settings, "validation")
            return replace(choice, threshold=fitting) if own.cut(choice.threshold, inclusive) > own.limit else choice
        choice = choose(own, settings)
        is_today = own.model.name == settings.baseline and choice.rule.name == "number"  # a fact, fit or not
        if own.cut(choice.threshold, inclusive) > own.limit and not is_today:
            self._refuse("policy.over_capacity", choice.threshold, settings)
        return choice

    def more_room(self, choice: Choice, sample: Sample, settings: Settings) -> tuple[Room, ...]:
        if settings.most_flagged is None or choice.rule.name in ("number", "labels"):
            return ()
        wider = sorted({round(settings.most_flagged * times) for times in _MORE})
        thresholds = {capacity: self.choose(replace(settings, capacity=capacity)).threshold for capacity in wider}
        return tuple(Room(size, point_at(at, self._tally, sample, settings)) for size, at in thresholds.items())

    def _refuse(self, key: str, threshold: float, settings: Settings) -> None:
        model, capacity = self._tally.model, settings.most_flagged or 0
        needed = queue(flagged(model, threshold, settings.inclusive), self._test, capacity).busiest
        raise InputError(key, name=model.name, capacity=capacity, needed=needed)
