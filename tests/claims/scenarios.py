"""Simulated files, sound and faulty, that between them draw every claim from a report."""

import numpy as np
import pandas as pd
from scipy.special import expit, logit, softmax

import evalreport

BOTH = {"score": ["old", "new"], "baseline": "old"}
LABELS = {"predicted": ["old", "new"], "baseline": "old"}
ONE = {"score": "new"}
COSTS = {"cost_fp": 1, "cost_fn": 5}
BY_SAVING = {"cost_fp": 3, "cost_fn": "amount", "at": "expected"}


def scored(rng, old=1.0, new=1.6, n=2400, rate=0.3):
    """Two calibrated models of given skills, which may differ from row to row."""
    y, shared, at = rng.random(n) < rate, rng.normal(size=n), np.arange(n)
    frame = pd.DataFrame(
        {
            "y": y.astype(int),
            "area": np.array(["east", "west"])[at % 2],
            "year": np.array(["2024", "2025"])[2 * at // n],
            "part": np.array(["train", "test"])[at // 2 % 2],
            "fold": np.array(["f1", "f2", "f3"])[at % 3],
            "w": rng.choice([0.01, 0.03], n),
        }
    )
    for name, skill in {"old": old, "new": new}.items():
        skill = skill(frame) if callable(skill) else skill
        signal = skill * y + 0.6 * shared + 0.8 * rng.normal(size=n)
        frame[name] = expit(logit(np.clip(rate, 1e-9, 1)) + skill * (signal - skill / 2))
    return frame


def bent(frame, change):
    return frame.assign(new=expit(change(logit(frame["new"]), frame)))


def where(column, label, there, elsewhere=0.0):
    return lambda frame: np.where(frame[column] == label, there, elsewhere)


def shifted(rng, column, label, by):
    return bent(scored(rng), lambda x, frame: x + where(column, label, by)(frame))


def labels(frame, old=0.5, new=0.5):
    return frame.assign(old=(frame["old"] > old).astype(int), new=(frame["new"] > new).astype(int))


def classes(rng, old=1.0, new=1.8, n=1200, count=4, sure=1.0):
    names, truth = np.array(list("abcdefg"[:count])), rng.integers(count, size=n)
    frame = scored(rng, n=n).drop(columns=["old", "new"]).assign(y=names[truth])
    for name, skill in {"old": old, "new": new}.items():
        skill = skill(frame)[:, None] if callable(skill) else skill
        odds = sure * skill * (skill * np.eye(count)[truth] + rng.normal(size=(n, count)))
        frame[[f"{name}_{label}" for label in names]] = softmax(odds, axis=1)
    return frame


def answers(frame):
    said = {name: frame.filter(like=f"{name}_").idxmax(axis=1).str[-1] for name in ("old", "new")}
    return frame[["y", "area", "year"]].assign(**said)


def _crossing(rng):
    frame = scored(rng, n=5000, rate=0.2)
    old = rng.normal(size=5000) + 9 * frame["y"] * (rng.random(5000) < 0.3)
    return frame.assign(old=expit(old - 3), new=expit(rng.normal(size=5000) + 1.1 * frame["y"] - 2))


def _only_the_area(rng):
    frame = scored(rng)
    rates = where("area", "east", 0.6, 0.1)(frame)
    return frame.assign(y=(rng.random(len(frame)) < rates).astype(int), new=rates + rng.normal(0, 0.01, len(frame)))


def _unscored(rng):
    frame = scored(rng)
    return frame.assign(new=frame["new"].mask((frame["fold"] == "f1") | (frame["y"] * rng.random(len(frame)) > 0.6)))


def _graded(rng, by):
    frame = bent(scored(rng, n=3000), lambda x, _: x - by)
    return frame.assign(grade=pd.cut(frame["new"], [0, 0.1, 0.3, 1], labels=list("ABC")).astype(str))


def _one_grade_by_chance(rng):
    rows = [("A", 0.1, 1, 28), ("A", 0.1, 0, 172), ("B", 0.3, 1, 600), ("B", 0.3, 0, 1400)]
    frame = pd.DataFrame(rows, columns=["grade", "new", "y", "n"])
    return frame.loc[frame.index.repeat(frame.pop("n"))].reset_index(drop=True)


def _mix(rng):
    """Each class is recognised alike in both years, and the hard one becomes commoner."""
    year = np.repeat(["2024", "2025"], 1500)
    y = (rng.random(3000) < np.where(year == "2024", 0.1, 0.5)).astype(int)
    return pd.DataFrame({"y": y, "year": year, "new": np.where(rng.random(3000) < np.where(y, 0.55, 0.97), y, 1 - y)})


def _base_rates(rng):
    parts = [scored(rng, rate=rate).assign(area=area) for area, rate in (("east", 0.15), ("west", 0.5))]
    return pd.concat(parts, ignore_index=True)


def _segment(rng, by, everywhere=0.0):
    frame = scored(rng, n=4000).assign(plan=rng.choice(["basic", "plus", "pro", "max"], 4000))
    return bent(frame, lambda x, frame: x + everywhere + where("plan", "pro", by)(frame))


def _blind_segment(rng):
    frame = _segment(rng, 0)
    return frame.assign(new=frame["new"].mask(frame["plan"] == "pro", rng.permutation(frame["new"].to_numpy())))


def _sure_of_the_wrong_class(rng):
    frame = classes(rng, n=3000)
    return frame.assign(y=frame["y"].mask((frame["fold"] == "f1") & (rng.random(3000) < 0.5), "a"))


def _unsure_but_in_one_fold(rng):
    frame = classes(rng, n=4000).drop(columns=[f"old_{label}" for label in "abcd"])
    columns, power = [f"new_{label}" for label in "abcd"], where("fold", "f1", 1, 0.3)(frame)[:, None]
    frame[columns] = softmax(power * np.log(frame[columns].to_numpy()), axis=1)
    return frame


def _never(rng):
    frame = answers(classes(rng))
    return frame.assign(new=frame["new"].replace("d", "a"), old=frame["old"].mask(rng.random(len(frame)) < 0.03, "?!"))


def _priced(rng):
    """A row for each model and case. The better model is the dearer, and its lead is not shown."""
    frame = answers(classes(rng, 1.5, 1.5, n=300)).assign(id=np.arange(300))
    better = max(("old", "new"), key=lambda name: (frame[name] == frame["y"]).mean())
    own = (
        frame.assign(model=name, said=frame[name], usd=0.006 if name == better else 0.001) for name in ("old", "new")
    )
    return pd.concat(own, ignore_index=True)


def _always_the_commonest(rng):
    frame = classes(rng, count=3).drop(columns=["old_a", "old_b", "old_c"])
    frame[["new_a", "new_b", "new_c"]] = frame[["new_a", "new_b", "new_c"]].to_numpy() * 0.4 + [0.6, 0, 0]
    return frame


def _earlier(rng, skill):
    return evalreport.evaluate(scored(rng, new=skill)[["y", "new"]], truth="y", score="new")


# Each gives a frame, and the options for it.
SCENARIOS = {
    "better": lambda r: (scored(r), BOTH | {"group": "area", "period": "year", "require": "auc>=0.6"}),
    "worse": lambda r: (scored(r, 1.6, 1.0), BOTH | {"require": "auc>=0.8"}),
    "equal": lambda r: (scored(r, 1.2, 1.2, 300), BOTH | {"group": "area"}),
    "weighted": lambda r: (scored(r), BOTH | COSTS | {"weight": "w", "group": "area", "at": "old=0.8"}),
    "tied": lambda r: (scored(r).round(1), BOTH | {"split": "part"}),
    "tiny": lambda r: (scored(r, n=30, rate=0.5), BOTH),
    "four cases": lambda r: (scored(r, n=4).assign(y=[0, 1, 0, 1]), BOTH),
    "one class": lambda r: (scored(r, n=40).assign(y=1), ONE),
    "identical": lambda r: (scored(r).assign(old=lambda frame: frame["new"]), BOTH),
    "level": lambda r: (scored(r).assign(old=lambda f: expit(logit(f["new"]) + r.normal(0, 0.05, len(f)))), BOTH),
    "narrow": lambda r: (scored(r, 1.0, 1.3, 6000), BOTH | {"margin": 0.072}),
    "leak": lambda r: (scored(r, new=4.5), BOTH),
    "leak in a group": lambda r: (scored(r, new=where("area", "east", 7, 1)), BOTH | {"group": "area"}),
    "leak in a year": lambda r: (scored(r, new=where("year", "2024", 7, 1)), BOTH | {"period": "year"}),
    "reversed baseline": lambda r: (scored(r, 1.6, 1.0).assign(old=lambda frame: 1 - frame["old"]), BOTH),
    "sound folds": lambda r: (scored(r), ONE | {"fold": "fold"}),
    "held to more": lambda r: (scored(r), BOTH | {"require": ["auc>=0.97", "recall>=0.99"]}),
    "lost group": lambda r: (scored(r, new=where("area", "east", 0.2, 3.2), n=5000), BOTH | {"group": "area"}),
    "lost period": lambda r: (scored(r, new=where("year", "2025", 0.2, 3.2), n=5000), BOTH | {"period": "year"}),
    "crossing": lambda r: (_crossing(r), BOTH),
    "only the threshold": lambda r: (scored(r, 1.4, 1.4), BOTH | COSTS | {"at": "old=0.7"}),
    "bad threshold": lambda r: (scored(r), BOTH | COSTS | {"at": ["old=0.17", "new=0.9"]}),
    "loss": lambda r: (scored(r), ONE | COSTS | {"at": 0.9}),
    "may not pay": lambda r: (scored(r, new=0.5, n=300), ONE | COSTS),
    "labels": lambda r: (labels(scored(r)), LABELS | {"group": "area"}),
    "trade-off": lambda r: (labels(scored(r, 1.5, 1.5, rate=0.15), 0.5, 0.12), LABELS),
    "renumbered": lambda r: (labels(scored(r)).assign(new=lambda frame: 1 - frame["new"]), {"predicted": "new"}),
    "constant": lambda r: (labels(scored(r, rate=0.1), 1, 0.1), LABELS),
    "referred": lambda r: (scored(r), ONE | {"refer": "0.3:0.6"}),
    "own amounts": lambda r: (scored(r).assign(amount=r.lognormal(1, 1.2, 2400)), ONE | BY_SAVING),
    "even amounts": lambda r: (scored(r).assign(amount=5.0), ONE | BY_SAVING),
    "rare": lambda r: (scored(r, 0.8, 1.0, 3000, 0.01), ONE),
    "reversed": lambda r: (bent(scored(r), lambda x, _: -x), ONE),
    "chance": lambda r: (scored(r).assign(new=0.5 + np.arange(2400) // 2 % 2 / 4, y=np.arange(2400) % 2), ONE),
    "unrelated": lambda r: (scored(r, rate=0.5).assign(new=r.uniform(0.2, 0.8, 2400)), ONE),
    "fewer errors": lambda r: (_unsure_but_in_one_fold(r), {"feature": "fold"}),
    "raw": lambda r: (scored(r).assign(new=lambda frame: logit(frame["new"])), ONE | {"at": "none"}),
    "too high": lambda r: (bent(scored(r), lambda x, _: x + 1), ONE),
    "too low": lambda r: (bent(scored(r), lambda x, _: x - 1), ONE | {"at": "none"}),
    "extreme": lambda r: (bent(scored(r, rate=0.5), lambda x, _: 2.5 * x), ONE),
    "timid": lambda r: (bent(scored(r, rate=0.5), lambda x, _: x / 2.5), ONE),
    "wavy": lambda r: (bent(scored(r, n=9000, rate=0.5), lambda x, _: x + 0.9 * np.sin(3 * x) * (abs(x) < 2.1)), ONE),
    "recalibrated": lambda r: (scored(r).assign(old=lambda frame: frame["new"] ** 0.4), BOTH | {"at": "none"}),
    "better but off": lambda r: (bent(scored(r), lambda x, _: x + 2.5), BOTH | {"at": "none"}),
    "east too high": lambda r: (
        bent(scored(r), lambda x, f: x + where("area", "east", 1, -1)(f)),
        ONE | {"group": "area"},
    ),
    "east flat": lambda r: (bent(scored(r), lambda x, f: x * where("area", "east", -1, 1)(f)), ONE | {"group": "area"}),
    "base rates": lambda r: (_base_rates(r), ONE | {"group": "area"}),
    "only the area": lambda r: (_only_the_area(r), ONE | {"group": "area"}),
    "fold scales": lambda r: (shifted(r, "fold", "f1", 6), ONE | {"fold": "fold"}),
    "fold reversed": lambda r: (
        bent(scored(r), lambda x, f: x * where("fold", "f2", -1, 1)(f)),
        ONE | {"fold": "fold"},
    ),
    "slid up": lambda r: (shifted(r, "year", "2025", 1.5), ONE | {"period": "year"}),
    "slid down": lambda r: (shifted(r, "year", "2025", -1.5), ONE | {"period": "year"}),
    "overfit": lambda r: (scored(r, new=where("part", "train", 3, 1)), ONE | {"split": "part"}),
    "sound split": lambda r: (scored(r, n=6000), ONE | {"split": "part"}),
    "shared ids": lambda r: (
        scored(r).assign(id=np.arange(2400) // 4 * 2 + np.arange(2400) % 2),
        BOTH | {"split": "part", "id": "id"},
    ),
    "clusters": lambda r: (scored(r), ONE | {"cluster": "fold"}),
    "patients": lambda r: (scored(r).assign(patient_id=np.arange(2400) // 20), ONE),
    "unscored": lambda r: (_unscored(r), BOTH | {"missing": "drop", "fold": "fold"}),
    "mix": lambda r: (_mix(r), {"predicted": "new", "period": "year"}),
    "grades": lambda r: (_graded(r, 0.6), ONE | {"grade": "grade"}),
    "sound grades": lambda r: (_graded(r, -0.2), ONE | {"grade": "grade"}),
    "doubtful grade": lambda r: (_one_grade_by_chance(r), ONE | {"grade": "grade"}),
    "fall": lambda r: (scored(r, new=0.9), ONE | {"previous": _earlier(r, 1.8)}),
    "rise": lambda r: (scored(r, new=1.8), ONE | {"previous": _earlier(r, 0.9)}),
    "no change": lambda r: (scored(r), ONE | {"previous": _earlier(r, 1.6)}),
    "under": lambda r: (_segment(r, -1.5), BOTH | {"feature": "plan"}),
    "over": lambda r: (_segment(r, 2.5), BOTH | {"feature": "plan"}),
    "relatively under": lambda r: (_segment(r, -1.5, 2.5), ONE | {"feature": "plan"}),
    "relatively over": lambda r: (_segment(r, 1.5, -2.5), ONE | {"feature": "plan"}),
    "blind": lambda r: (_blind_segment(r), ONE | {"feature": "plan"}),
    "no segment": lambda r: (_segment(r, 0), ONE | {"feature": "plan"}),
    "classes": lambda r: (classes(r), {"group": "area", "weight": "w"}),
    "few of a class": lambda r: (classes(r, n=100, count=7), {"baseline": "old"}),
    "too sure": lambda r: (classes(r, sure=4.0), {}),
    "too unsure": lambda r: (classes(r, sure=0.6), {}),
    "absent class": lambda r: (classes(r).query("y != 'd'"), {}),
    "more errors": lambda r: (_sure_of_the_wrong_class(r), {"feature": "fold"}),
    "priced": lambda r: (_priced(r), {"predicted": "said", "model_column": "model", "id": "id", "overhead": "usd"}),
    "never": lambda r: (_never(r), LABELS),
    "commonest": lambda r: (_always_the_commonest(r), {}),
}
