import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalreport.measures.binary.tally import tally
from evalreport.measures.binary.thresholds.stops import stops
from evalreport.predictions import Design, Model
from evalreport.settings import Settings
from tests.cases import simulated


@given(
    seed=st.integers(0, 999),
    decimals=st.sampled_from([0, 1, 3, None]),
    scale=st.sampled_from([1, -600]),
    precision=st.sampled_from([np.float32, np.float64]),
    lower=st.booleans(),
    inclusive=st.booleans(),
    weighted=st.booleans(),
)
def test_each_stop_counts_what_its_threshold_flags(seed, decimals, scale, precision, lower, inclusive, weighted):
    truth, outputs = simulated(seed, decimals=decimals)
    truth, scores = truth == 1, (outputs["m0"] * scale).astype(precision)
    mass = np.random.default_rng(seed).uniform(0.1, 5, len(truth)) if weighted else np.ones(len(truth))
    tallied = tally(Model("m", scores, lower_is_positive=lower), truth, Design(weights=mass if weighted else None))
    operating = float(str(scores[7]))
    found = stops(tallied, operating, 50, Settings(inclusive=inclusive))
    beyond = [[np.greater, np.greater_equal], [np.less, np.less_equal]][lower][inclusive]
    flags = beyond(scores, np.array(found.thresholds, precision)[:, None])
    assert found.cells.tp == pytest.approx(flags @ (mass * truth))
    assert found.cells.tn == pytest.approx(~flags @ (mass * ~truth))
    assert found.thresholds[found.start] == operating
    flagged = flags.sum(axis=1).tolist()
    assert flagged == sorted(set(flagged), reverse=not lower) and {flagged[0], flagged[-1]} == {0, len(truth)}
    distinct = len(set(scores))
    assert len(flagged) == distinct + 1 if distinct <= 48 else 20 < len(flagged) <= 50


def test_precision_and_cost_are_for_the_prevalence_in_use():
    tallied = tally(Model("m", np.array([0.9, 0.2, 0.8, 0.3, 0.1, 0.05])), np.arange(6) < 2, Design())
    found = stops(tallied, 0.5, 50, Settings(prevalence=0.1, cost_fp=2, cost_fn=30))
    hits, alarms = 0.1 * 1 / 2, 0.9 * 1 / 4
    assert found.shares["precision"][found.start] == pytest.approx(hits / (hits + alarms))
    assert found.cost[found.start] == pytest.approx(1000 * (2 * alarms + 30 * (0.1 - hits)))
