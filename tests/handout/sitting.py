"""A student who has only an exam's page: its words, its tables, and where its charts draw things."""

import re
from fractions import Fraction

import numpy as np
import tinyhtml5
from sklearn import metrics

NUMBER = r"−?\d+(?:\.\d+)?"
COSTLY_MISS = ("serious disease", "cracked engine", "smoke")
FLAGS = {">": np.greater, "≥": np.greater_equal, "<": np.less, "≤": np.less_equal}


def parse(html):
    return tinyhtml5.parse(html, namespace_html_elements=False)


def text(element):
    return " ".join(" ".join(element.itertext()).split())


def number(written):
    return float(written.replace("−", "-"))


def found(pattern, words):
    return [number(group) for group in re.search(pattern.replace("#", f"({NUMBER})"), words).groups()]


def ruler(svg, coordinate):
    """From the drawing's units to the axis's, by the numbers printed along it."""
    labels = [label for label in svg.iterfind(".//{*}text") if re.fullmatch(NUMBER, label.text or "")]
    other = "y" if coordinate == "x" else "x"
    places = [label.get(other) for label in labels]
    labels = [label for label in labels if label.get(other) == max(places, key=places.count)]
    return np.poly1d(np.polyfit([float(t.get(coordinate)) for t in labels], [number(t.text) for t in labels], 1))


def strokes(svg):
    for path in svg.iterfind(".//{*}path"):
        yield path.get("style", ""), np.array(re.findall(r"-?[\d.]+", path.get("d")), float).reshape(-1, 2)


def dots(svg):
    """The truth and the scores. A negative is a grey disc under a white one."""
    scale = ruler(svg, "x")
    rows = [scale(points[:, 0].reshape(-1, 2).mean(axis=1)) for style, points in strokes(svg) if "cap: round" in style]
    return np.repeat([1, 0], [len(rows[0]), len(rows[1])]), np.concatenate(rows[:2])


def curves(svg):
    """Each letter's corners, in the unit square. A letter has its curve's colour."""
    by_letter = {}
    for label in (label for label in svg.iterfind(".//{*}text") if label.text in ("A", "B", "C")):
        colour = re.search(r"fill: (#\w+)", label.get("style"))[1]
        (points,) = (points for style, points in strokes(svg) if f"stroke: {colour}" in style)
        by_letter[label.text] = (points - points[0]) / (points[-1] - points[0])
    return by_letter


def cases(tp, fn, fp, tn):
    counts = [int(count) for count in (tp, fn, fp, tn)]
    return np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)


def three(truth, predicted):
    scorers = (metrics.accuracy_score, metrics.precision_score, metrics.recall_score)
    return [scorer(truth, predicted) for scorer in scorers]


def table(element):
    first = element.find(".//table")
    return [[text(cell) for cell in row] for row in first.iter("tr")][1:]


def sit(title, element, svg):
    """The answers in the order asked: numbers, the words of options, or a test that a right threshold passes."""
    words = text(element)
    if title == "Metrics from a matrix":
        now = three(*cases(*(cell.split()[0] for row in table(element)[:2] for cell in row[1:3])))
        before = three(*cases(*found("TP = #, FN = #, FP = # and TN = #", words)))
        return now + [("stays the same", "rises", "falls")[int(way)] for way in np.sign(np.subtract(now, before))]
    if title == "F1 against Fβ":
        data = cases(*found("TP = #, FN = #, FP = # and TN = #", words))
        betas = dict.fromkeys(re.findall(rf"β = ({NUMBER})", words))
        scores = {f"F (β = {beta})": metrics.fbeta_score(*data, beta=float(beta)) for beta in betas}
        highest = max(scores, key=scores.get) if np.ptp([*scores.values()]) > 1e-12 else "all are equal"
        return [*three(*data), *scores.values(), highest]
    if title in ("Points of the ROC curve", "Always say “no”"):
        positives, negatives = found(r"# are .*? and # are not", words)
        if "ROC" not in title:
            return [negatives / (positives + negatives), 0, "Recall"]
        rates = [rate for *_, tp, fp in table(element) for rate in (int(fp) / negatives, int(tp) / positives)]
        return [*rates, "top right", "bottom left"]
    if title == "Which curve is better?":
        drawn, (limit,) = curves(svg), found("cannot exceed #", words)
        heights = {letter: np.interp(limit, *points.T) for letter, points in drawn.items()}
        largest, best = max(drawn, key=lambda letter: metrics.auc(*drawn[letter].T)), max(heights, key=heights.get)
        return [f"model {largest}", f"model {best}", round(heights[best], 3)]
    if title == "Average over classes":
        sizes, shares = zip(*((int(n), Fraction(int(tp), int(of))) for *_, n, of, tp in table(element)), strict=True)
        return [*map(float, (*shares, np.mean(shares), np.average(shares, weights=sizes)))]
    if title == "Which error is worse?":
        is_miss = any(clue in words for clue in COSTLY_MISS)
        return ["a false negative", "Recall", "down"] if is_miss else ["a false positive", "Precision", "up"]
    return count(title, words, *dots(svg))


def count(title, words, truth, scores):
    flags = FLAGS[re.search(r"positive when \w (.) the threshold", words)[1]]
    if title == "Count the dots":
        (tn, fp), (fn, tp) = metrics.confusion_matrix(truth, flags(scores, *found("threshold at #", words)))
        return [tp, fn, fp, tn, tn / (tn + fp), tn / (tn + fn)]
    (wanted,) = found("find (?:at least|all) #", words)
    grid = np.linspace(scores.min(), scores.max(), 1000)
    alarms = [flags(scores, t)[truth == 0].sum() if flags(scores, t)[truth == 1].sum() >= wanted else 99 for t in grid]
    right = grid[np.array(alarms) == min(alarms)]

    def accepts(value, tolerance):
        """The range is the true one, as finely as the drawing gives it, and wide enough to hit by eye."""
        span = np.ptp(scores)
        ends = np.array([value - tolerance - right.min(), right.max() - value - tolerance]) / span
        return (np.abs(ends) < 0.002).all() and 2 * tolerance >= 0.0499 * span

    return [accepts, min(alarms)]
