"""Claims about a policy."""

from typing import TYPE_CHECKING

from evalreport.findings.claim import Claim, Figure

if TYPE_CHECKING:
    from evalreport.findings.conclusions import Conclusions


class Automates(Claim):
    key = "claim.automates"
    model: str
    share: Figure
    accuracy: Figure

    def holds(self, results: "Conclusions") -> bool:
        found = results.model(self.model).referral
        if found is None or found.accuracy.value is None:
            return False
        return (found.automated, found.accuracy) == (self.share.estimate, self.accuracy.estimate)


class BeatsOneThreshold(Claim):
    key = "claim.beats_one_threshold"
    model: str
    amount: float
    per: int

    def holds(self, results: "Conclusions") -> bool:
        gain = getattr(results.model(self.model), "gain_over_threshold", None)
        return gain is not None and (gain.low or 0) > 0


class MayNotBeatOneThreshold(Claim):
    key = "claim.may_not_beat_one_threshold"
    model: str

    def holds(self, results: "Conclusions") -> bool:
        gain = getattr(results.model(self.model), "gain_over_threshold", None)
        return gain is not None and (gain.low or 0) <= 0
