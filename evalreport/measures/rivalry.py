"""What is measured of the rivals to the model in use, beyond the comparison of each pair."""

from collections.abc import Mapping
from dataclasses import dataclass

from evalreport.measures.binary.thresholds.point import Point
from evalreport.measures.comparison import PairedTest
from evalreport.measures.slices.segments.segment import Segment
from evalreport.measures.statistics.estimate import Estimate


@dataclass(frozen=True)
class SliceComparison:
    """A rival less the baseline, in one group or in the latest period."""

    model: str
    kind: str
    column: str
    label: str
    tests: Mapping[str, PairedTest]


@dataclass(frozen=True)
class SegmentComparison:
    """A rival's AUC less the baseline's, in one of the rival's weak segments."""

    model: str
    segment: Segment
    gain: Estimate
    freedom: float | None
    tests: int  # that the search made, any of which could have led here


@dataclass(frozen=True)
class Matched:
    """A rival that flags as many cases as the baseline does. Where a tie is in the way, it flags more."""

    point: Point
    gain: Estimate  # in recall


@dataclass(frozen=True)
class Retuned:
    """The baseline at the threshold that suits the criterion best. Each test is of another course less this one."""

    point: Point
    present: PairedTest  # the threshold that it has
    rivals: Mapping[str, PairedTest]
