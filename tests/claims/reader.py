"""Reads a sentence as a person would, and checks it against the rows with scikit-learn and numpy alone."""

import re

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score

SMALLER_IS_BETTER = ("false-alarm rate", "cost per case", "Brier score")
CRITERIA = {
    "at ranking cases by risk": "AUC",
    "on cost": "cost per case",
    "on accuracy": "share right",
    "on its probabilities": "Brier score",
}
_SLOTS = {
    "M": r"(old|new|[Tt]he model)",
    "N": r"(−?[\d,]+(?:\.\d+)?%?)",
    "Q": r"“([^”]*)”",
    "W": r"([^():]+?)",
    "C": f"({'|'.join(CRITERIA)})",
    "X": r".*?",
}


def number(printed):
    return float(printed.replace("−", "-").replace(",", "").rstrip("%")) / (100 if "%" in printed else 1)


def shows(printed, value):
    step = 10.0 ** -len(printed.rstrip("%").partition(".")[2]) / (100 if "%" in printed else 1)
    return abs(number(printed) - value) <= step / 2 + 1e-6


class Rows:
    """A file, with nothing of the report but each model's threshold."""

    def __init__(self, frame, options, thresholds):
        self.everything, self.options, self.thresholds = frame, options, thresholds
        test = frame[frame["part"] == "test"] if "split" in options else frame
        test = test.drop_duplicates("id") if "model_column" in options else test  # each row has both answers too
        self.test = test.dropna()
        self.dropped = test.drop(self.test.index)

    def at(self, label=None):
        """The test rows; or those of a group, a period, a fold, a grade or a split."""
        if label in (None, "train", "test"):
            return self.everything[self.everything["part"] == label] if label else self.test
        return self.test[
            (self.test.select_dtypes(exclude="number").drop(columns="y", errors="ignore") == label).any(axis=1)
        ]

    def name(self, model):
        return model if model in ("old", "new") else "new"

    def weights(self, rows):
        return rows["w"].to_numpy() if "weight" in self.options else np.ones(len(rows))

    def mean(self, values, rows):
        return np.average(np.asarray(values, float), weights=self.weights(rows))

    def said(self, model, rows):
        name = self.name(model)
        if name not in rows:
            return rows.filter(like=f"{name}_").idxmax(axis=1).str[-1]
        if self.options.get("at") == "expected":
            return (rows[name] * self.misses(rows) > (1 - rows[name]) * self.options["cost_fp"]).astype(int)
        return rows[name] if self.thresholds[name] is None else (rows[name] > self.thresholds[name]).astype(int)

    def misses(self, rows):
        return rows["amount"] if self.options["cost_fn"] == "amount" else self.options["cost_fn"]

    def over_one_threshold(self, model):
        """For every 1,000 cases, before any allowance for tuning."""
        rows = self.test.sort_values(self.name(model), ascending=False)
        changes = np.where(rows["y"], -self.misses(rows), self.options["cost_fp"])
        return 1000 * (min(0, changes.cumsum().min()) - changes @ self.said(model, rows)) / len(rows)

    def stated(self, model, rows):
        """Probabilities, and whether what they are of came true."""
        name = self.name(model)
        if name in rows:
            return rows[name], rows["y"] == 1
        return rows.filter(like=f"{name}_").max(axis=1), self.said(model, rows) == rows["y"]

    def totals(self, model, label=None):
        rows = self.at(label)
        return [self.mean(values, rows) for values in self.stated(model, rows)]

    def recall(self, model, of, rows):
        own = rows[rows["y"].astype(str) == str(of)]
        return self.mean(self.said(model, own) == own["y"], own)

    def figure(self, model, metric, label=None, rows=None):
        rows, name = self.at(label) if rows is None else rows, self.name(model)
        y, weights = rows["y"], self.weights(rows)
        if of_class := re.fullmatch("share right in the class “(.*)”", metric):
            return self.recall(model, of_class[1], rows)
        match metric:
            case "AUC" if name in rows:
                return roc_auc_score(y, rows[name], sample_weight=weights)
            case "AUC":
                return np.mean([roc_auc_score(y == k, rows[f"{name}_{k}"], sample_weight=weights) for k in set(y)])
            case "share right":
                return self.mean(self.said(model, rows) == y, rows)
            case "share right, on average by class":
                return np.mean([self.recall(model, k, rows) for k in set(y)])
            case "share caught":
                return self.recall(model, 1, rows)
            case "false-alarm rate":
                return 1 - self.recall(model, 0, rows)
            case "flagged":
                return self.mean(self.said(model, rows), rows)
            case "cost per case":
                prices = np.where(y, self.misses(rows), self.options["cost_fp"])
                return self.mean(prices * (self.said(model, rows) != y), rows)
            case "Brier score":
                return self.mean((rows[name] - y) ** 2, rows)
            case "observed for each one expected":
                return self.totals(model, label)[1] / self.totals(model, label)[0]
            case "calibration slope":
                p, came_true = self.stated(model, rows)
                odds = logit(p.clip(1e-9, 1 - 1e-9)).to_numpy()[:, None]
                return LogisticRegression(C=1e12, tol=1e-9).fit(odds, came_true, weights).coef_[0, 0]
        raise LookupError(metric)

    def merit(self, model, metric, label=None, rows=None):
        return self.figure(model, metric, label, rows) * (-1 if metric in SMALLER_IS_BETTER else 1)

    def gain(self, model, rival, criterion=None):
        metric = CRITERIA.get(criterion) or self.criterion
        return self.merit(model, metric) - self.merit(rival, metric)

    @property
    def criterion(self):
        if "cost_fn" in self.options:
            return "cost per case"
        if "score" not in self.options:
            return "share right"
        return (
            "AUC" if self.gain("old", "new", "at ranking cases by risk") or "at" not in self.options else "Brier score"
        )

    def z(self, model, rival, criterion):
        """Of the paired difference, by the bootstrap."""
        rng, metric, n = np.random.default_rng(0), CRITERIA[criterion], len(self.test)
        samples = (self.test.iloc[rng.integers(n, size=n)] for _ in range(25))
        gains = [self.merit(model, metric, rows=rows) - self.merit(rival, metric, rows=rows) for rows in samples]
        return self.gain(model, rival, criterion) / (np.std(gains) or 1)

    def moved(self, model, threshold):
        return Rows(self.everything, self.options, self.thresholds | {self.name(model): number(threshold)})

    def counts(self, model):
        said, y, weights = self.said(model, self.test), self.test["y"], self.weights(self.test)
        return [weights[(said == a) & (y == b)].sum() for a, b in ((1, 1), (1, 0), (0, 1))]

    def saving(self, model, course):
        y, prices = self.test["y"], self.options
        without = self.misses(self.test) * y if course == "none" else prices["cost_fp"] * (1 - y)
        return 1000 * (self.mean(without, self.test) - self.figure(model, "cost per case"))

    def caught_at(self, model, share):
        scores = self.test[self.name(model)]
        return self.moved(model, str(np.quantile(scores, 1 - share))).figure(model, "share caught")

    def fails(self, model):
        metrics = {"auc": "AUC", "recall": "share caught"}
        demands = (text.split(">=") for text in np.ravel(self.options["require"]))
        return sum(self.figure(model, metrics[name]) < float(bound) for name, bound in demands)

    def spent(self, model, column="usd"):
        return self.everything.loc[self.everything["model"] == model, column].mean()

    def paired_error(self, model, rival):
        own, other = ((self.said(name, self.test) == self.test["y"]) * 1.0 for name in (model, rival))
        return (own - other).sem()

    def then(self, metric):
        earlier = next(iter(self.options["previous"].models.values()))
        return {"AUC": earlier.auc, "share caught": earlier.recall}[metric].value

    def rate_in(self, model, words):
        """Of the events in a segment, and what the model stated there."""
        column, is_not, value = re.search(r"with (\w+) (other than )?“(\w+)”", words).groups()
        rows = self.test[(self.test[column] == value) != (bool(is_not) != ("all cases but" in words))]
        return rows, *(self.mean(values, rows) for values in self.stated(model, rows))

    def f1(self, model, label):
        rows = self.test
        return f1_score(rows["y"] == label, self.said(model, rows) == label, sample_weight=self.weights(rows))


def _worse(r, model, worse_in, better_in, metric, worse, better):
    are_shown = shows(worse, r.figure(model, metric, worse_in)) and shows(better, r.figure(model, metric, better_in))
    return are_shown and r.merit(model, metric, worse_in) < r.merit(model, metric, better_in)


def _trails(r, model, rival, label, metric, own, other, rows=None):
    are_shown = shows(own, r.figure(model, metric, label, rows)) and shows(other, r.figure(rival, metric, label, rows))
    return are_shown and r.merit(model, metric, label, rows) < r.merit(rival, metric, label, rows)


def _automates(r, model, share, accuracy):
    score = r.test[r.name(model)]
    low, high = map(float, r.options["refer"].split(":"))
    decided = ~score.between(low, high, "right")
    return shows(share, decided.mean()) and shows(accuracy, ((score > high) == r.test["y"])[decided].mean())


def _totals(r, model, stated, observed):
    return shows(stated, r.totals(model)[0]) and shows(observed, r.totals(model)[1])


def _ratio(r, model, label=None):
    return r.figure(model, "observed for each one expected", label)


def _matched(r, flagged, model, rival, own, other):
    share = r.figure(rival, "flagged")
    is_near = abs(number(own) - r.caught_at(model, share)) < 0.02 or r.test[model].nunique() < 30
    return shows(flagged, share) and shows(other, r.figure(rival, "share caught")) and is_near


def _segment(r, model, words, stated, observed):
    _, given, rate = r.rate_in(model, words)
    return shows(stated, given) and shows(observed, rate)


def _trade(r, end, start, model, found, alarms):
    (tp, fp, _), (more, wider, _) = (r.moved(model, threshold).counts(model) for threshold in (start, end))
    return all(abs(number(n or "1") - gap) <= 1 for n, gap in ((found, more - tp), (alarms, wider - fp)))


def _less(whole, part):
    """Weighted counts add up as they are printed."""
    return f"{number(whole) - number(part):.{len(part.partition('.')[2])}f}"


def _errors(r, model, caught, positives, alarms):
    """At its threshold, or in its top tenth."""
    tenth = [r.moved(model, str(np.quantile(r.test[r.name(model)], 0.9)))] if r.thresholds[r.name(model)] == 0.5 else []
    return any(
        shows(caught, tp) and shows(alarms, fp) and shows(_less(positives, caught), fn)
        for tp, fp, fn in (one.counts(model) for one in (r, *tenth))
    )


def _cheapest(r, model):
    other = "old" if model == "new" else "new"
    return r.spent(model) < r.spent(other) and r.gain(other, model) < 2 * r.paired_error(model, other)


def _labels_needed(r, model, rival, more):
    gap = max(abs(r.gain(model, rival)), 0.01)
    return 0.9 < (number(more) + len(r.test)) / (len(r.test) * (2.8 * r.paired_error(model, rival) / gap) ** 2) < 1.15


def _within(r, model, column):
    return np.mean([r.figure(model, "AUC", label) for label in set(r.test[column])])


def _range(r, column, metric="AUC"):
    figures = [r.figure("new", metric if "score" in r.options else "share right", x) for x in set(r.everything[column])]
    return max(figures) - min(figures)


def _rival_catches_more(r, model, rival, rate):
    negatives = r.test[r.test["y"] == 0]
    caught = [
        r.moved(m, str(np.quantile(negatives[m], 1 - number(rate)))).figure(m, "share caught") for m in (model, rival)
    ]
    return caught[0] > caught[1]


# A sentence as it is read, and when it is true. M is a model, N a number, Q a quoted label, W a metric, C a criterion.
READINGS = {
    "These data hold only one classX": lambda r: r.test["y"].nunique() == 1,
    "(?:Judging a model takes at least five|There are too few cases to judge)X": lambda r: (
        r.test["y"].value_counts().min() < 5
    ),
    "The class Q has only N cases.": lambda r, k, n: shows(n, (r.test["y"].astype(str) == k).sum()),
    "There are only N positive cases.": lambda r, n: shows(n, r.test["y"].sum()),
    "The rows amount to only N clustersX": lambda r, n: shows(n, r.test[r.options["cluster"]].nunique()),
    "Rows with the same Q are not independent, so the intervals rest on its N values.": lambda r, c, n: shows(
        n, r.test[c].nunique()
    ),
    "N ids are in more than one split.": lambda r, n: shows(
        n, (r.everything.groupby("id")["part"].nunique() > 1).sum()
    ),
    "Some test cases are also in another splitX": lambda r: (r.everything.groupby("id")["part"].nunique() > 1).any(),
    "N of N cases lacked a true class or a predictionX": lambda r, n, all_: (
        shows(n, len(r.dropped)) and shows(all_, len(r.everything))
    ),
    "Only N of the cases could be judged.": lambda r, n: shows(n, len(r.test) / len(r.everything)),
    "The class “1” is N of those kept, but N of those left out.": lambda r, a, b: (
        shows(a, r.test["y"].mean()) and shows(b, r.dropped["y"].mean())
    ),
    "M has no prediction for N of them.": lambda r, m, n: shows(n, r.dropped[m].isna().sum()),
    "Nothing could be measured in Q X": lambda r, label: r.at(label).empty,
    "No case belongs to Q, X": lambda r, k: k not in set(r.test["y"]),
    "Of the models that could be the best, M is the cheapest.": _cheapest,
    "For each answer, Q averages N with M and N with M.": lambda r, c, a, m, b, rival: (
        shows(a, r.spent(m, c)) and shows(b, r.spent(rival, c))
    ),
    r"M could be worse than M by up to N points \(share right, 95% interval\).": lambda r, m, rival, n: (
        abs(number(n) / 100 - r.gain(rival, m) - 1.96 * r.paired_error(m, rival)) < 0.006
    ),
    "To tell M from M would take about N more labelled cases.": _labels_needed,
    "M has an AUC of N.": lambda r, m, n: shows(n, r.figure(m, "AUC")),
    r"M does better than chance \(W: N\).": lambda r, m, w, n: (
        shows(n, r.figure(m, w)) and number(n) > 1 / r.test["y"].nunique()
    ),
    "M does better than chance.": lambda r, m: r.figure(m, "share right, on average by class") > 0.5,
    r"These data do not show that M beats chance \(W: N\).": lambda r, m, w, n: shows(n, r.figure(m, w)),
    "These data do not show that M beats chance.": lambda r, m: (
        len(r.test) < 400 or r.figure(m, "share right, on average by class") < 0.6
    ),
    r"M does worse than chance \(W: N\).": lambda r, m, w, n: shows(n, r.figure(m, w)) and number(n) < 0.5,
    "M does worse than chance.": lambda r, m: r.figure(m, "AUC") < 0.5,
    r"The probabilities that M gives do carry information \(W: N\).": lambda r, m, w, n: (
        shows(n, r.figure(m, w)) and number(n) > 0.5
    ),
    r"M is almost perfect \(W: N\).": lambda r, m, w, n: shows(n, r.figure(m, w)) and number(n) > 0.99,
    r"M is almost perfect in Q \(W: N\).": lambda r, m, label, w, n: (
        shows(n, r.figure(m, w, label)) and number(n) > 0.99
    ),
    "M is too good in Q to trust without checking for a leak.": lambda r, m, label: r.figure(m, "AUC", label) > 0.99,
    "No fold stands out.": lambda r: _range(r, "fold") < 0.1,
    "M is too good to trust without checking for a leak.": lambda r, m: r.figure(m, "AUC") > 0.99,
    "Accuracy is a poor guide here: M is right N of the time, but X would be right N of the time.": lambda r, m, a, b: (
        shows(a, r.figure(m, "share right"))
        and shows(b, max(r.mean(r.test["y"] == k, r.test) for k in set(r.test["y"])))
    ),
    "By flagging N of cases, M catches N of the positive cases.": lambda r, a, m, b: any(
        shows(a, one.figure(m, "flagged")) and shows(b, one.figure(m, "share caught"))
        for one in (r, r.moved(m, str(np.quantile(r.test[r.name(m)], 0.9))))
    ),
    "M catches N of the N positive cases? and raises N false alarms?.": _errors,
    "At a threshold of N instead of N, M catches another (?:N )?positive X, with N more false alarms?.": _trade,
    "M has its lowest F1 on the class Q: N.": lambda r, m, k, n: (
        shows(n, r.f1(m, k)) and r.f1(m, k) == min(r.f1(m, x) for x in set(r.test["y"]))
    ),
    "M mistakes N of the class Q for Q: X": lambda r, m, n, a, b: shows(
        n, r.mean(r.said(m, r.test[r.test["y"] == a]) == b, r.test[r.test["y"] == a])
    ),
    "M picks the right class for N of cases.": lambda r, m, n: shows(n, r.figure(m, "share right")),
    "At its operating point, M flags nothing.": lambda r, m: r.figure(m, "flagged") == 0,
    "M never predicts QX": lambda r, m, k: k not in set(r.said(m, r.test)),
    "M gives N invalid answersX": lambda r, m, n: shows(n, (~r.test[m].isin(r.test["y"])).sum()),
    "M seems to number the classes in another way(?:: renumbered, it would be right N of the time)?.": lambda r, m, n: (
        not n or shows(n, 1 - r.figure(m, "share right"))
    ),
    "M gives labels, not a score for each classX": lambda r, m: "predicted" in r.options,
    "The scores that M gives are not probabilitiesX": lambda r, m: not r.test[r.name(m)].between(0, 1).all(),
    "The threshold for M was tuned on these casesX": lambda r, m: f"{m}=" not in str(r.options.get("at")),
    "M saves N per 1,000 cases, compared with flagging (none|all cases).": lambda r, m, n, c: (
        0.7 * r.saving(m, c) < number(n) < r.saving(m, c) + 1
    ),
    "M loses N per 1,000 cases, compared with flagging (none|all cases).": lambda r, m, n, c: shows(n, -r.saving(m, c)),
    "These data do not show that M costs less than flagging (none|all cases).": lambda r, m, c: (
        abs(r.saving(m, c)) < 150
    ),
    "M decides N of cases automatically, N of them rightly, and sends the rest to a person.": _automates,
    "Going by expected savings, M saves N more per 1,000 cases than at its best single threshold.": (
        lambda r, m, n: r.over_one_threshold(m) - 1 < number(n) < r.over_one_threshold(m) + 50
    ),
    "These data do not show that M costs less going by expected savings than at its best single threshold.": (
        lambda r, m: r.over_one_threshold(m) < 30
    ),
    "M predicts a rate of N, and N was observed.": _totals,
    "There were N (more|fewer) positive cases than M predicted: N, against N.": lambda r, gap, way, m, b, a: (
        _totals(r, m, a, b) and shows(gap, (_ratio(r, m) - 1) * (1 if way == "more" else -1))
    ),
    "M is overconfident: it is N sure on average, and right N of the time.": lambda r, m, a, b: (
        _totals(r, m, a, b) and _ratio(r, m) < 1
    ),
    "M is underconfident: it is N sure on average, and right N of the time.": lambda r, m, a, b: (
        _totals(r, m, a, b) and _ratio(r, m) > 1
    ),
    "M is well calibrated: it predicts a rate of N, and N was observed.": _totals,
    "M (?:overestimates the risk|gives probabilities that are too high in Q).": lambda r, m, label: (
        _ratio(r, m, label) < 1
    ),
    "M (?:underestimates the risk|gives probabilities that are too low in Q).": lambda r, m, label: (
        _ratio(r, m, label) > 1
    ),
    "M is well calibrated.": lambda r, m: abs(_ratio(r, m) - 1) < 0.15,
    "M gives probabilities that are too extreme.": lambda r, m: 0 < r.figure(m, "calibration slope") < 1,
    "M gives probabilities that are too moderate.": lambda r, m: r.figure(m, "calibration slope") > 1,
    "The observed rate does not clearly rise with the probability that M gives.": lambda r, m: (
        r.figure(m, "calibration slope") < 0.2
    ),
    "Where M gives about N, the observed rate is N.": lambda r, m, a, b: (
        abs(r.test["y"][(r.test["new"] - number(a)).abs() < 0.03].mean() - number(b)) < abs(number(a) - number(b))
    ),
    "M gives probabilities that are off in places.": lambda r, m: (
        (r.test["y"] - r.test["new"]).groupby(r.test["new"].round(1)).mean().abs().max() > 0.08
    ),
    r"M is poorly calibrated in Q \(W: N, X": lambda r, m, label, w, n: shows(n, r.figure(m, w, label)),
    "M is poorly calibrated in Q.": lambda r, m, label: abs(r.figure(m, "calibration slope", label) - 1) > 0.2,
    "M underestimates the risk in grades? (“.*”).": lambda r, m, listed: all(
        _ratio(r, m, x) > 1 for x in re.findall("“(.)”", listed)
    ),
    "In grade Q, M is borderline: X": lambda r, label, m: _ratio(r, m, label) > 1,
    r"M does worse in Q than in Q \(W: N against N\).": _worse,
    r"M does far worse in fold Q than in fold Q \(W: N against N\).": _worse,
    r"M did worse in Q than earlier, in Q \(W: N against N\).": lambda r, m, a, b, *rest: (
        a > b and _worse(r, m, a, b, *rest)
    ),
    r"M does worse on the Q rows than on the Q rows \(W: N against N\).": _worse,
    "M does worse (?:in|on the) Q (?:rows )?than (?:in|on the) Q(?: rows)?.": lambda r, m, a, b: any(
        r.merit(m, w, a) < r.merit(m, w, b) - 0.05 for w in ("AUC", "share caught", "false-alarm rate")
    ),
    "M (?:does far worse in fold|did worse in) Q(?: than earlier)?.": lambda r, m, label: (
        r.merit(m, r.criterion, label) < r.merit(m, r.criterion)
    ),
    "From Q to Q, the observed rate fell relative to what M predicts.": lambda r, a, b, m: (
        a < b and _ratio(r, m, a) > _ratio(r, m, b)
    ),
    "From Q to Q, the observed rate rose relative to what M predicts.": lambda r, a, b, m: (
        a < b and _ratio(r, m, a) < _ratio(r, m, b)
    ),
    "Over time, the observed rate has moved relative to what M predicts.": lambda r, m: (
        abs(_ratio(r, m, "2024") - _ratio(r, m, "2025")) > 0.2
    ),
    r"Positive cases are commoner in Q \(N\) than in Q \(N\).": lambda r, a, x, b, y: (
        shows(x, r.at(a)["y"].mean()) and shows(y, r.at(b)["y"].mean()) and number(x) > number(y)
    ),
    "That comes mostly from a different mix of classes.": lambda r: (
        abs(r.at("2024")["y"].mean() - r.at("2025")["y"].mean()) > 0.2
    ),
    "The predictions that M gives have shiftedX": lambda r, m: (
        max(
            abs(np.subtract(*(r.everything.groupby(c)[r.name(m)].agg(f))))
            for c in {"year", "part"} & set(r.everything)
            for f in ("mean", "std")
        )
        > 0.08
    ),
    r"M shows skill over all the cases, but none within each Q \(AUC: N against N\).": lambda r, m, c, a, b: (
        shows(a, r.figure(m, "AUC")) and shows(b, _within(r, m, c))
    ),
    "M shows no skill within each Q.": lambda r, m, c: _within(r, m, c) < 0.56,
    r"M ranks far better within each Q than over all the cases \(AUC: N against N\).": lambda r, m, c, a, b: (
        shows(b, r.figure(m, "AUC")) and shows(a, _within(r, m, c))
    ),
    "M ranks far better within each Q than these pooled figures show.": lambda r, m, c: (
        _within(r, m, c) > r.figure(m, "AUC") + 0.05
    ),
    "M underestimates the risk of (.* with .*): it predicts N, and the real rate is N.": lambda r, m, s, a, b: (
        _segment(r, m, s, a, b) and number(a) < number(b)
    ),
    "M overestimates the risk of (.* with .*): it predicts N, and the real rate is N.": lambda r, m, s, a, b: (
        _segment(r, m, s, a, b) and number(a) > number(b)
    ),
    "M underestimates the risk of (.* with .*”).": lambda r, m, s: r.rate_in(m, s)[1] < r.rate_in(m, s)[2],
    "M overestimates the risk of (.* with .*”).": lambda r, m, s: r.rate_in(m, s)[1] > r.rate_in(m, s)[2],
    "M underestimates the risk of (.* with .*), relative to the rest(?:: N are positive cases, X|.)": (
        lambda r, m, s, n: (
            r.rate_in(m, s)[2] / r.rate_in(m, s)[1] > _ratio(r, m) and (not n or shows(n, r.rate_in(m, s)[2]))
        )
    ),
    "M overestimates the risk of (.* with .*), relative to the rest(?:: N are positive cases, X|.)": (
        lambda r, m, s, n: (
            r.rate_in(m, s)[2] / r.rate_in(m, s)[1] < _ratio(r, m) and (not n or shows(n, r.rate_in(m, s)[2]))
        )
    ),
    "M makes more errors than expected on (.* with .*”)(?:: N, X|.)": lambda r, m, s, n: (
        r.rate_in(m, s)[2] < r.rate_in(m, s)[1] and (not n or shows(n, 1 - r.rate_in(m, s)[2]))
    ),
    "M makes fewer errors than it expects on (.* with .*”)(?:: N, X|.)": lambda r, m, s, n: (
        r.rate_in(m, s)[2] > r.rate_in(m, s)[1] and (not n or shows(n, 1 - r.rate_in(m, s)[2]))
    ),
    "M ranks (.* with .*) much worse than the restX": lambda r, m, s: (
        r.figure(m, "AUC", rows=r.rate_in(m, s)[0]) < r.figure(m, "AUC") - 0.1
    ),
    "No group stands out.": lambda r: _range(r, "area") < 0.1,
    "There is no large decline over time.": lambda r: _range(r, "year") < 0.1,
    "There is no large fall from training to test.": lambda r: _range(r, "part") < 0.06,
    "The search found no weak segment.": lambda r: all(
        abs(_ratio(r, "new", x) - 1) < 0.2 for x in set(r.test[r.options["feature"]])
    ),
    "No grade underestimates the risk.": lambda r: all(_ratio(r, "new", x) < 1.15 for x in set(r.test["grade"])),
    "M beats M C.": lambda r, a, b, c: r.z(a, b, c) > 1.4,
    "M beats M C, but by little.": lambda r, a, b, c: 0 < r.gain(a, b, c) < r.options.get("margin", 0.01),
    "M is practically tied with M C.": lambda r, a, b, c: abs(r.gain(a, b, c)) < r.options.get("margin", 0.01),
    "On these data, M is not clearly better or worse than M C.": lambda r, a, b, c: abs(r.z(a, b, c)) < 3.2,
    "M and M give identical predictions.": lambda r, a, b: r.test[a].equals(r.test[b]),
    "The choice between M and M depends on what each kind of error costs.": lambda r, a, b: (
        len({r.recall(a, k, r.test) > r.recall(b, k, r.test) for k in set(r.test["y"])}) == 2
    ),
    "To tell M from M would take about N cases in all.": lambda r, a, b, n: number(n) > len(r.test),
    "As it is used here, M gives every case the same answer, or X": lambda r, m: (
        r.figure(m, "share right, on average by class") < 0.56
    ),
    r"The observed lead of M over M is N points \(W; X": lambda r, a, b, n, w: shows(
        n, 100 * (r.merit(a, w) - r.merit(b, w))
    ),
    r"The observed lead of M over M is N \(W; X": lambda r, a, b, n, w: shows(n, r.merit(a, w) - r.merit(b, w)),
    "The lead of M over M is too large to be chance.": lambda r, a, b: (
        r.z(a, b, next(words for words, metric in CRITERIA.items() if metric == r.criterion)) > 1.4
    ),
    "M has an AUC of N, against N for M.": lambda r, a, x, y, b: (
        shows(x, r.figure(a, "AUC")) and shows(y, r.figure(b, "AUC"))
    ),
    r"M costs an estimated N less than M per 1,000 cases \(X": lambda r, a, n, b: (
        abs(number(n) - 1000 * r.gain(a, b)) < 40
    ),
    "In the class Q, M gets N right, against N for M.": lambda r, k, a, x, y, b: (
        shows(x, r.recall(a, k, r.test)) and shows(y, r.recall(b, k, r.test)) and number(x) > number(y)
    ),
    r"The probabilities from M are closer X than those from M \(W: N against N\).": lambda r, a, b, w, x, y: _trails(
        r, b, a, None, w, y, x
    ),
    r"M catches more at a low false-alarm rate \(near N\), and M at a higher one \(near N\).": lambda r, a, x, b, y: (
        _rival_catches_more(r, a, b, x) and _rival_catches_more(r, b, a, y)
    ),
    "Whether M or M is better depends on the threshold.": lambda r, a, b: (
        len({_rival_catches_more(r, a, b, x) for x in ("2%", "10%", "50%", "80%")}) == 2
    ),
    r"M does worse than M in (?:the latest period, )?Q \(W: N against N\).": _trails,
    "M does worse in Q.": lambda r, m, label: r.merit(m, r.criterion, label) < r.merit("old", r.criterion, label),
    "M does worse in the latest period.": lambda r, m: (
        r.merit(m, r.criterion, "2025") < r.merit("old", r.criterion, "2025")
    ),
    r"M does worse than M on (.* with .*”) \(W: N against N\).": lambda r, a, b, s, *rest: _trails(
        r, a, b, None, *rest, r.rate_in(a, s)[0]
    ),
    "M does worse on (.* with .*”).": lambda r, m, s: (
        np.subtract(*(r.figure(x, "share right", rows=r.rate_in(m, s)[0]) for x in (m, "old"))) < 0
    ),
    "When both flag N of cases, M catches fewer than M: N against N.": lambda r, *said: (
        _matched(r, *said) and number(said[3]) < number(said[4])
    ),
    "When both flag N of cases, M catches more than M: N against N.": lambda r, *said: (
        _matched(r, *said) and number(said[3]) > number(said[4])
    ),
    "M catches fewer for the same number of alerts.": lambda r, m: (
        r.caught_at(m, r.figure("old", "flagged")) < r.figure("old", "share caught")
    ),
    "Replace M with M.": lambda r, a, b: a == "old" and r.gain(b, a) > 0,
    "Replace M with M, once its probabilities are recalibrated.": lambda r, a, b: (
        r.gain(b, a) > 0 > r.gain(b, a, "on its probabilities")
    ),
    "Do not replace M yet: (.*)": lambda r, m, reason: m == "old" and r.gain("new", m) > 0 and is_true(reason, r),
    "Keep M, and move its threshold to N.": lambda r, m, t: (
        r.moved(m, t).merit(m, r.criterion) > r.merit(m, r.criterion)
    ),
    "Keep M.": lambda r, m: m == "old" and r.gain("new", m) < r.options.get("margin", 0.01),
    "These data do not settle whether to replace M with M.": lambda r, a, b: (a, b) == ("old", "new"),
    "M beats M as it is used now, but is not shown to beat it at N.": lambda r, a, b, t: (
        r.gain(a, b) > 0 and r.moved(b, t).z(a, b, "on cost") < 3.2
    ),
    "Moving the threshold of M to N would by itself save N per 1,000 cases.": lambda r, m, t, n: (
        abs(number(n) - 1000 * (r.moved(m, t).merit(m, r.criterion) - r.merit(m, r.criterion))) < 40
    ),
    "On these cases, M at a threshold of N would cost less than M does.": lambda r, a, t, b: (
        r.moved(a, t).gain(a, b) > 0
    ),
    "M meets (?:the requirement|what is required)X": lambda r, m: not r.fails(m),
    "M (?:fails the requirements? “X|fails a requirement.|does not meet every requirement.)": lambda r, m: r.fails(m),
    "M fails N requirements.": lambda r, m, n: shows(n, r.fails(m)),
    "M and M do not meet every requirement.": lambda r, a, b: r.fails(a) and r.fails(b),
    "Every requirement is met.": lambda r: not r.fails("old") + r.fails("new"),
    r"M had N in the previous report, and has N now \(W\).": lambda r, m, a, b, w: (
        shows(a, r.then(w)) and shows(b, r.figure(m, w))
    ),
    r"M is worse than in the previous report \(W: N, from N\).": lambda r, m, w, b, a: (
        shows(a, r.then(w)) and shows(b, r.figure(m, w)) and number(b) < number(a)
    ),
    r"M is better than in the previous report \(W: N, from N\).": lambda r, m, w, b, a: (
        shows(a, r.then(w)) and shows(b, r.figure(m, w)) and number(b) > number(a)
    ),
    "M is worse than in the previous report.": lambda r, m: r.figure(m, "AUC") < r.then("AUC"),
}
# These speak of the report's own checks, and not of the rows, so only `holds` can judge them.
OF_THE_CHECKS = re.compile("These data cannot rule out |(old|new) also shows |The same goes for ")
_PATTERNS = {
    re.compile(re.sub(r"\b[MNQWC]\b|Q(?=X)|X", lambda slot: _SLOTS[slot[0]], text)): test
    for text, test in READINGS.items()
}


def is_true(sentence, rows):
    for pattern, test in _PATTERNS.items():
        if read := pattern.fullmatch(sentence):
            return bool(test(rows, *read.groups()))
    raise LookupError(f"no reading of: {sentence}")
