"""What a page may show: each figure of the JSON, and scikit-learn's or numpy's where the JSON has none."""

import re
from collections import defaultdict
from functools import cache

import numpy as np
from sklearn.metrics import roc_curve
from statsmodels.stats.proportion import proportion_confint

from evalreport.language.catalog import catalog
from evalreport.language.translator import Translator
from evalreport.settings import Settings
from tests.pages.documents import evaluated

PER = 1000


def keys_of(heading):
    """The figures that a heading may name."""
    say = Translator(Settings()).translate
    return [key[7:] for key in catalog("en") if key.startswith("column.") and say(key).split() == heading.split()]


@cache
def facts(document):
    """By subject, such as {model, group} or {model, threshold}, the figures under their keys."""
    evaluation = evaluated(document)[1]
    results, found = evaluation.to_dict(), defaultdict(dict)

    def collect(node, subject):
        for key, value in node.items():
            if key in ("operating_point", "calibration") and value:
                # Of more than two classes, the model's own log loss is not that of its top label.
                collect({name: figure for name, figure in value.items() if name not in found[subject]}, subject)
            elif key == "grade_total":
                collect(value, subject | {"All grades"})
            elif key == "top_k":
                found[subject] |= {f"top_{top['k']}": top["accuracy"] for top in value}
            elif key != "confusion" and isinstance(value, list):
                for part in value:
                    collect(part, subject | {part.get("label", part.get("threshold"))})
            else:
                found[subject][key] = value
        if "positives" in node:
            found[subject]["prevalence"] = node["positives"] / node["n"]

    for model in results["models"]:
        subject = frozenset([model["name"]])
        collect(model, subject)
        if point := model.get("operating_point"):
            collect(point, subject | {point["threshold"]})
            found[subject] |= _savings(point, results["settings"])
        if "positives" in results["data"]:
            for number, decile in enumerate(_deciles(*scores(document, model["name"])), 1):
                found[subject | {number}] |= decile
        main = "auc" if "positives" in results["data"] else "accuracy"
        if spread := [fold[main]["value"] for fold in model["folds"]]:
            found[subject] |= {
                "mean": np.mean(spread),
                "sd": np.std(spread, ddof=1),
                "lowest": min(spread),
                "highest": max(spread),
            }
    for pair in results["comparisons"]:
        found[frozenset([(pair["a"], pair["b"])])] = pair
    return dict(found)


def paired_test(document, a, b, metric):
    """As the JSON has it; and where that has no such key, as it was measured."""
    if frozenset([(a, b)]) not in facts(document):
        turned = paired_test(document, b, a, metric)
        value, low, high = (turned["difference"][end] for end in ("value", "low", "high"))
        return turned | {"difference": {"value": -value, "low": -high, "high": -low}}
    pair, test = facts(document)[frozenset([(a, b)])], evaluated(document)[1]._results.measurements.comparison(a, b)
    test, prefix = test.tests[metric], "" if metric == "auc" else f"{metric}_"
    measured = {"difference": vars(test.difference), "p": test.p, "p_holm": test.p_holm}
    keys = {"difference": f"{metric}_difference", "p": f"{prefix}p", "p_holm": f"{prefix}p_holm"}
    return {name: pair.get(keys[name], measured[name]) for name in keys}


def scores(document, model):
    rows = evaluated(document)[0]
    return rows.iloc[:, 0].to_numpy() == 1, rows[model].to_numpy()


def segment(document, model, label):
    """The figures of the rows that a label such as `plan “prepaid”; age over 30` describes."""
    rows = evaluated(document)[0]
    for words, test in (
        (" other than “(.*)”", r" != '\1'"),
        (" “(.*)”", r" == '\1'"),
        (r" (\d+) or under", r" <= \1"),
        (" over", " >"),
    ):
        label = re.sub(words, test, label)
    rows = rows.query(label.replace(";", " and"))
    low, high = proportion_confint(rows["y"].sum(), len(rows), method="wilson")
    return {
        "Cases": len(rows),
        "Predicted": rows[model].mean(),
        "Observed rate": {"value": rows["y"].mean(), "low": low, "high": high},
        "Positive cases beyond those expected": (rows["y"] - rows[model]).sum(),
        "Adjusted p": evaluated(document)[1].models[model].regressions[0].p,
    } | {f"Errors, {name}": ((rows[name] > 0.5) != rows["y"]).mean() for name in evaluated(document)[1].models}


def _savings(point, settings):
    if "cost" not in point:
        return {}
    total, cost = sum(point[cell] for cell in ("tp", "fp", "fn", "tn")), point["cost"]["value"]
    return {
        "saving_on_nobody": settings["cost_fn"] * (point["tp"] + point["fn"]) / total - cost,
        "saving_on_everybody": settings["cost_fp"] * (point["fp"] + point["tn"]) / total - cost,
    }


def _deciles(truth, score):
    cuts = by_cut(truth, score)
    gains = np.interp(np.arange(11) / 10, cuts["share_flagged"], cuts["recall"])
    last = np.sort(score)[::-1][np.ceil(np.arange(1, 11) * len(score) / 10).astype(int) - 1]
    for number, lift in enumerate(np.diff(gains) * 10, 1):
        gain = {"gain": gains[number], "cumulative_lift": gains[number] * 10 / number}
        yield gain | {"lift": lift, "positive_rate": lift * truth.mean(), "last_score": last[number - 1]}


def by_cut(truth, score):
    fpr, recall, lowest_flagged = roc_curve(truth, score, drop_intermediate=False)
    tp, fp = recall * truth.sum(), fpr * (~truth).sum()
    precision = tp[1:] / (tp + fp)[1:]
    return {
        "lowest_flagged": lowest_flagged,
        "tp": tp,
        "fp": fp,
        "fpr": fpr,
        "recall": recall,
        "precision": np.append(precision[0], precision),
        "f1": 2 * tp / (tp + fp + truth.sum()),
        "share_flagged": (tp + fp) / len(truth),
    }


def curves(truth, score, settings):
    """Families of quantities that run along one another. Any two of a family make a curve."""
    cuts, n = by_cut(truth, score), len(truth)
    cuts["cost"] = (
        PER * ((settings.cost_fp or 0) * cuts["fp"] + (settings.cost_fn or 0) * (truth.sum() - cuts["tp"])) / n
    )
    edges = np.repeat(np.concatenate([[1], cuts["lowest_flagged"][1:], [0]]), 2)[1:-1]
    shares, risks = np.linspace(0.01, 1, 9901), np.arange(1, 100) / 100
    benefit = [((score >= r) @ np.where(truth, 1, -r / (1 - r))) / n for r in risks]
    return [
        cuts,
        {name: np.repeat(values, 2) for name, values in cuts.items()} | {"threshold": edges},
        {"share_flagged": shares, "lift": np.interp(shares, cuts["share_flagged"], cuts["recall"]) / shares},
        {"risk": risks, "net_benefit": np.array(benefit)},
    ]
