"""Every claim that a report makes holds, and its sentence is true of the rows."""

import re
from functools import cache
from unittest.mock import patch

import numpy as np
import pytest

import evalreport
from evalreport.documents.templating.compose import compose
from evalreport.findings.claim import Brief, Claim
from evalreport.language.catalog import catalog
from evalreport.language.translator import Translator
from tests.claims.reader import OF_THE_CHECKS, Rows, is_true
from tests.claims.scenarios import SCENARIOS
from tests.tags.claims import READINGS

OPPOSITES = {  # in English, with the Spanish for each
    ("too high", "alt[ao]s"): ("too low", "baj[ao]s"),
    ("percent} more {positive", " más de "): ("percent} fewer {positive", " menos de "),
    ("too extreme", "extremas"): ("too moderate", "moderadas"),
    ("underestimates", "subestima"): ("overestimates", "sobreestima"),
    ("rate rose", "subió"): ("rate fell", "bajó"),
    ("catches fewer", "detecta menos"): ("catches more than", "detecta más"),
    ("is worse than", "peor"): ("is better than", "mejor"),
    (" saves ", "ahorra"): (" loses ", "pierde"),
}


@cache
def report(name, seed=0):
    """The rows, the results, and each claim that the review or the JSON puts into words."""
    frame, options = SCENARIOS[name](np.random.default_rng([seed, *name.encode()]))
    frame = frame.drop(columns={"area", "year", "part", "fold", "w"} & set(frame) - set(map(str, options.values())))
    evaluation = evalreport.evaluate(frame, truth="y", **options)
    results, said, usual = evaluation._results, [], Translator._compose

    def listening(self, what, *arguments, **keywords):
        said.extend([what] if isinstance(what, Claim | Brief) and what not in said else [])
        return usual(self, what, *arguments, **keywords)

    with patch.object(Translator, "_compose", listening):
        compose(results)
        evaluation.to_dict()
    return Rows(frame, options, {name: model.threshold for name, model in evaluation.models.items()}), results, said


def false_sentences(name, seed=0, lie=lambda sentence: sentence):
    rows, results, said = report(name, seed)
    sentences = dict.fromkeys(lie(results.translator().translate(words)) for words in said)
    return [sentence for sentence in sentences if not (OF_THE_CHECKS.match(sentence) or is_true(sentence, rows))]


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_claim_that_is_made_holds_and_is_true(name):
    _, results, said = report(name)
    assert [words for words in said if not getattr(words, "claim", words).holds(results)] == []
    assert false_sentences(name) == []


@pytest.mark.parametrize("seed", range(1, 4))
@pytest.mark.parametrize("name", ["equal", "weighted", "tied", "tiny", "labels", "identical", "few of a class"])
def test_so_they_are_on_other_draws_of_awkward_data(name, seed):
    _, results, said = report(name, seed)
    assert all(getattr(words, "claim", words).holds(results) for words in said) and not false_sentences(name, seed)


def test_the_scenarios_make_every_claim():
    made = {getattr(words, "claim", words).key for name in SCENARIOS for words in report(name)[2]}
    made |= READINGS.keys()  # tests/tags makes and reads those about tags
    assert {key for key in catalog("en") if key.startswith("claim.")} - made == set()


@pytest.mark.parametrize("name", ["better", "worse", "lost group", "crossing", "trade-off", "only the threshold"])
def test_two_models_swapped_in_a_sentence_are_caught(name):
    def swapped(sentence):
        is_of_both = "old" in sentence and "new" in sentence
        return (
            re.sub(r"\b(old|new)\b", lambda m: "old" if m[0] == "new" else "new", sentence) if is_of_both else sentence
        )

    assert false_sentences(name, lie=swapped)


@pytest.mark.parametrize("name", ["too high", "east too high", "relatively over"])
def test_too_low_for_too_high_is_caught(name):
    def reversed_(sentence):
        return (
            sentence.replace("too high", "too low")
            .replace("% fewer", "% more")
            .replace("overestimates", "underestimates")
        )

    assert false_sentences(name, lie=reversed_)


@pytest.mark.parametrize("key", [key for key in catalog("en") if key.startswith(("claim.", "brief."))])
def test_spanish_names_the_same_things_in_the_same_order_and_direction(key):
    english, spanish = (str(catalog(lang)[key]) for lang in ("en", "es"))
    for pair in (
        "model rival rivals baseline",
        "own other",
        "worse_in better_in",
        "worse better",
        "then now",
        "stated observed",
        "expected observed",
    ):
        names = re.compile(r"\{(" + pair.replace(" ", "|") + r")(?!:metric)[:}]")
        assert names.findall(english) == names.findall(spanish)
    for ends in OPPOSITES.items():
        for (words, same), (_, opposite) in (ends, ends[::-1]):
            assert words not in english or (re.search(same, spanish) and not re.search(opposite, spanish))
