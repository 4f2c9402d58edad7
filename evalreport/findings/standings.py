"""Many models in the verdict's order, each with those that it cannot be told from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from evalreport.findings.verdict import Measured, Verdict
from evalreport.measures.statistics.estimate import Estimate

_FEWEST = 4  # models; of fewer, the verdict and the table of pairs say it all


@dataclass(frozen=True)
class Standing:
    """A model's place. Its peers are listed for each model, since being hard to tell apart is not transitive."""

    place: int
    name: str
    figure: Estimate  # of the metric that decides
    peers: tuple[int, ...]  # the places of those whose difference from it the adjusted test does not show

    @property
    def peer_ranges(self) -> str:
        """As `1, 2, 4–7`."""
        runs = groupby(enumerate(self.peers), key=lambda entry: entry[1] - entry[0])
        return ", ".join(_range([place for _, place in run]) for _, run in runs) or "—"


def standings(measured: Measured, verdict: Verdict, level: float) -> tuple[Standing, ...]:
    if len(verdict.ranking) < _FEWEST:
        return ()
    places = {name: place for place, name in enumerate(verdict.ranking, 1)}
    peers: dict[str, list[int]] = {name: [] for name in places}
    for pair in measured.comparisons:
        if (p := pair.tests[verdict.basis].p_holm) is None or p >= 1 - level:
            peers[pair.a].append(places[pair.b])
            peers[pair.b].append(places[pair.a])
    return tuple(
        Standing(place, name, measured.model(name).all_metrics[verdict.basis], tuple(sorted(peers[name])))
        for name, place in places.items()
    )


def _range(run: Sequence[int]) -> str:
    return f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run))
