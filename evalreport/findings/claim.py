"""A conclusion in one sentence."""

from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass
from typing import TYPE_CHECKING, ClassVar, TypeVar, dataclass_transform

from evalreport.findings.statement import Statement
from evalreport.measures.statistics.estimate import Estimate

if TYPE_CHECKING:
    from evalreport.findings.conclusions import Conclusions


@dataclass(frozen=True)
class Figure:
    """An estimate that knows its metric, so that it reads the same in every sentence."""

    metric: str
    estimate: Estimate
    label: str | None = None  # of the class, for one class's recall
    is_difference: bool = False

    @property
    def value(self) -> float:
        return self.estimate.value or 0


@dataclass_transform(frozen_default=True)
class Claim:
    """One assertion. Each subclass is a frozen dataclass, whose fields fill the placeholders of its sentence."""

    key: ClassVar[str]
    brief_key: ClassVar[str] = ""  # of the same assertion without its figures, for a heading

    def __init_subclass__(cls) -> None:
        # One with no fields of its own inherits it all, and making a dataclass takes a millisecond.
        if cls.__annotations__ or not is_dataclass(cls):
            dataclass(frozen=True)(cls)

    def holds(self, results: "Conclusions") -> bool:
        raise NotImplementedError

    @property
    def values(self) -> Mapping[str, object]:
        return vars(self)


@dataclass(frozen=True)
class Brief:
    """A claim as a heading puts it."""

    claim: Claim

    @property
    def key(self) -> str:
        return self.claim.brief_key or self.claim.key

    @property
    def values(self) -> Mapping[str, object]:
        return self.claim.values


Words = Statement | Claim | Brief
C = TypeVar("C", bound=Claim)


def holding(results: "Conclusions", *claims: C) -> tuple[C, ...]:
    return tuple(claim for claim in claims if claim.holds(results))
