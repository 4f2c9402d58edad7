"""A student who reads the questions from a copy's text, and answers them from the cases with scikit-learn."""

import re
from decimal import ROUND_HALF_UP, Decimal

import numpy as np
from sklearn import metrics


def two(value):
    return str(Decimal(f"{value:.12f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


def exercise(text, number):
    return re.search(rf"Exercise {number} (.*?)(?=Exercise {number + 1} |$)", text)[1]


def threshold(text):
    return float(re.search(r"threshold (?:to )?(−?\d+(?:\.\d+)?)", text)[1].replace("−", "-"))


def three(truth, flagged):
    scorers = (metrics.accuracy_score, metrics.precision_score, metrics.recall_score)
    return [two(scorer(truth, flagged)) for scorer in scorers]


def solve(copy, truth, scores, flags=np.greater, dots=None):
    """By exercise, its answers in the order of the marking table. `flags` sets scores against a threshold.

    `dots` are the truth and the scores of the two exercises that count, where those use a sample.
    """
    drawn, places = dots or (truth, scores)

    def at(number):
        return flags(scores, threshold(exercise(copy, number)))

    (tn, fp), (fn, tp) = metrics.confusion_matrix(drawn, flags(places, threshold(exercise(copy, 2))))
    plotted = [float(t.replace("−", "-")) for t in re.findall(r"(\S+) [\d,]+ [\d,]+ \? \?", exercise(copy, 4))]
    wanted = int(re.search(r"find (?:at least|all) (\d+)", exercise(copy, 6))[1])
    every_way = [flags(places, t) for score in places for t in (score - 1e-9, score + 1e-9)]
    return {
        1: three(truth, at(1)),
        2: [str(count) for count in (tp, fn, fp, tn)],
        3: three(truth, at(3)) + [two(metrics.fbeta_score(truth, at(3), beta=beta)) for beta in (1, 2, 0.5)],
        4: [two(flags(scores, t)[truth == label].mean()) for t in plotted for label in (0, 1)],
        5: [two(metrics.accuracy_score(truth, 0 * truth))],
        6: (wanted, min(int(way[drawn == 0].sum()) for way in every_way if way[drawn == 1].sum() >= wanted)),
    }
