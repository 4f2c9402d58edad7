"""Which side of a segment's edge is blamed, and with which figures."""

import html
import re

import numpy as np
import pytest
from scipy.special import logit

import evalreport
from evalreport.documents.templating.compose import compose
from tests.schema import check_results
from tests.segments.customers import customers, expit, filtered, planted, searched

SOUND = customers(n=3000)


def shifted(rows, by, frame=SOUND):
    return frame.assign(score=expit(logit(frame["score"]) + by * rows))


def section(frame, **options):
    """In English, once it is known to have its words in Spanish too."""
    evaluation = evalreport.evaluate(frame, feature="all", **options)
    check_results(evaluation.to_dict())
    pages = [compose(evalreport.report(evaluation, lang=lang, sections="segments")._results) for lang in ("es", "en")]
    return html.unescape(re.sub("</?span[^>]*>", "", pages[1].markup)).replace("\xa0", " "), evaluation


def assert_quotes(text, rows):
    gap = (rows["y"] - rows["score"]).sum()
    quoted = re.search(r"it predicts ([\d.]+)%, and the real rate is ([\d.]+)%", text).groups()
    assert list(map(float, quoted)) == pytest.approx(100 * rows[["score", "y"]].mean().to_numpy(), abs=0.5)
    first = re.search("<tbody>(.*?)</tr>", text, re.S)[1]
    cells = [cell.strip() for cell in re.findall("<td[^>]*>(.*?)</td>", first, re.S)]
    assert (cells[1], cells[-1]) == (f"{len(rows):,}", f"{gap:+.0f}".replace("-", "−"))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("edge", "by"), [(32, -1.5), (25, -1.5), (32, 1.5)])
def test_a_fault_in_most_of_a_range_is_named_there(seed, edge, by):
    frame = customers(seed, n=3000)
    segment = searched(shifted(frame["age"] > edge, by, frame))["segments"][0]
    assert segment["kind"] == ("underestimated" if by < 0 else "overestimated")
    assert (filtered(frame, segment["conditions"])["age"] > edge).mean() > 0.9


@pytest.mark.parametrize(
    ("is_right", "by", "verb"), [(SOUND["region"] == "west", 1.5, "over"), (planted(SOUND), -2, "under")]
)
def test_where_no_condition_names_the_rest_the_segment_is_said_to_hold(is_right, by, verb):
    frame = shifted(~is_right, by)
    text, evaluation = section(frame)
    (segment,) = evaluation.to_dict()["models"][0]["segments"]
    right = filtered(frame, segment["conditions"]).index
    assert segment["kind"] == "off_elsewhere" and is_right[right].mean() > 0.9
    assert f"{verb}estimates the risk of all cases but those with" in text and "the worst" not in text
    assert_quotes(text, frame.drop(right))


def test_a_large_segments_harm_is_counted_from_what_the_model_predicted():
    frame = SOUND.assign(size=np.where(SOUND.index % 10 < 7, "big", "small"))
    frame = shifted(np.where(frame["size"] == "big", 1.5, 0.2), -1, frame)
    assert_quotes(section(frame)[0], frame[frame["size"] == "big"])


@pytest.mark.parametrize("sign", [1, -1])
def test_the_words_are_true_whichever_way_the_scores_run(sign):
    frame = customers(missed=2)
    text, _ = section(frame.assign(score=600 + sign * 50 * logit(frame["score"])), lower_is_positive=sign < 0, at=600)
    assert "underestimates the risk of cases with plan “prepaid”" in text and "relative to the rest" in text
    assert "too low" not in text and "too high" not in text


@pytest.mark.parametrize(
    ("inside", "outside", "words"),
    [
        (1.5, 0, "more errors than expected on cases with region “west”: {made:.0%}, against {stated:.0%}"),
        (2.5, 1, "more errors than expected on cases with region “west”: {made:.0%}, against {expected:.0%}"),
        (0, -1.5, "fewer errors than it expects on all cases but those with region “west”"),
    ],
)
def test_errors_are_held_against_the_stated_confidence_only_where_that_is_said(inside, outside, words):
    rng, west = np.random.default_rng(0), SOUND["region"] == "west"
    truth, confidence = rng.integers(0, 3, 3000), rng.uniform(0.5, 0.95, 3000)
    is_wrong = rng.random(3000) < expit(logit(1 - confidence) + np.where(west, inside, outside))
    frame = SOUND.drop(columns="score").assign(y=truth, said=(truth + is_wrong) % 3, sure=confidence)
    text, evaluation = section(frame, predicted="said", confidence="sure")
    expected = evaluation.to_dict()["models"][0]["segments"][0]["expected"]
    said = words.format(made=is_wrong[west].mean(), stated=1 - confidence[west].mean(), expected=expected)
    (message,) = (found.message for found in evaluation.findings if found.code == "weak_segment")
    assert said in text and said in message


def test_every_segment_of_every_model_is_listed():
    frame = shifted(2 * SOUND["income"].isna() - 2 * (SOUND["region"] == "west"), 1)
    text, evaluation = section(frame.assign(other=frame["score"] ** 1.1), score=["score", "other"])
    counts = [len(model.segments) for model in evaluation.models.values()]
    assert min(counts) >= 2 and len(re.findall(r"(?:score|other) \w+estimates [^<.]*?:", text, re.I)) == sum(counts)
