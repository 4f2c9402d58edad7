import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalreport.findings.claim import Figure
from evalreport.language.translator import Translator
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings import Settings

MAIN = {"auc": Estimate(0.817, 0.798, 0.834), "recall": Estimate(0.73, 0.70, 0.76)}
WRITER = Translator(Settings(), main_figures=MAIN)


def written(metric, *ends, is_difference=False):
    estimate = Estimate(*ends)
    digits = WRITER.digits(estimate, metric, is_difference=is_difference)
    return f"{WRITER.numbers.fixed(estimate.value, digits)} {WRITER.interval(estimate, digits)}"


@pytest.mark.parametrize(
    "metric, ends, text",
    [
        ("auc", (0.8104, 0.7512, 0.8633), "0.810 0.751–0.863"),  # as the main figure, though it is less certain
        ("recall", (0.9861, 0.9788, 0.9912), "0.99 0.98–0.99"),
        ("recall", (0.9996, 0.9981, 0.9999), "0.9996 0.9981–0.9999"),
        ("recall", (0.989, 0.96, 0.997), "0.99 0.96–1.00"),
        ("recall", (0.0, 0.0, 0.004), "0.000 0.000–0.004"),
        ("observed_expected", (0.9997, 0.95, 1.05), "1.00 0.95–1.05"),  # a ratio does not end at 1
    ],
)
def test_an_estimate_has_the_digits_of_its_metrics_main_figure_unless_they_would_mislead(metric, ends, text):
    assert written(metric, *ends) == text


def test_a_difference_that_excludes_zero_is_seen_to():
    assert written("auc", 0.002, 0.0004, 0.0041, is_difference=True) == "0.0020 0.0004–0.0041"


def test_a_tiny_group_is_not_given_the_digits_of_a_million_cases():
    writer = Translator(Settings(), main_figures={"auc": Estimate(0.8171, 0.8162, 0.818)})
    assert writer.write(Figure("auc", Estimate(0.71324, 0.41, 0.9))) == "0.713"


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.integers(1, 99_999), min_size=3, max_size=3, unique=True))
def test_a_share_and_its_ends_have_the_same_digits_and_it_is_never_a_false_zero_or_one(parts):
    low, value, high = sorted(part / 100_000 for part in parts)
    shown, ends = written("recall", value, low, high).split()
    assert {len(end) for end in ends.split("–")} == {len(shown)} and 0 < float(shown) < 1
    assert len(set(ends.split("–"))) == 2


@pytest.mark.parametrize("limit, text", [(15.9, "$15.90"), (2.876, "$2.876"), (1250.5, "$1,250.50"), (40.0, "$40")])
def test_a_limit_on_the_saving_is_money_with_every_digit(limit, text):
    assert Translator(Settings(currency="USD")).translate("rule.by_saving", least=limit).endswith(f"above {text}")
