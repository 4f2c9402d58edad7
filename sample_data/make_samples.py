"""Remake the sample files: `python sample_data/make_samples.py [FOLDER]`. Needs scikit-learn and pandas."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

SEED = 7
REGIONS = ["North", "South", "East", "West"]


def lecture():
    """Thirty invented scores that give the lesson's counts at 0.13, 0.5 and 0.76, with one exactly at 0.5."""
    positives = [56, 62, 67, 72, 79, 82, 85, 88, 91, 94, 97]
    negatives = [3, 6, 9, 11, 16, 20, 24, 28, 32, 35, 39, 43, 46, 50, 53, 59, 65, 70, 74]
    cases = pd.DataFrame({"y": [1] * 11 + [0] * 19, "score": np.array(positives + negatives) / 100})
    return cases.sample(frac=1, random_state=SEED)


def customers(count, rng, strain=0):
    """Simulated subscribers, and whether each one left. `strain` adds complaints and lowers usage."""
    tenure = rng.gamma(2, 14, count)
    monthly = rng.random(count) < 0.5
    charge = rng.normal(60, 20, count).clip(15)
    complaints = rng.poisson(0.9 + strain, count)
    usage = rng.normal(-strain, 1, count)
    late = rng.poisson(0.4 + 0.3 * complaints)
    risk = (
        -2.7
        + 2.2 * monthly * (tenure < 18)
        + 0.8 * monthly
        + 0.75 * complaints
        + 0.04 * (charge - 60) * monthly
        - 0.9 * usage
        + 0.35 * late
        - 0.012 * tenure
    )
    left = rng.random(count) < 1 / (1 + np.exp(-risk))
    features = np.column_stack([tenure, monthly, charge, complaints, usage, late, tenure * charge])
    return features, left.astype(int)


def churn():
    rng = np.random.default_rng(SEED)
    train, test = customers(6000, rng), customers(2000, rng)
    models = {
        "Boosting": GradientBoostingClassifier(random_state=SEED),
        "Forest": RandomForestClassifier(200, min_samples_leaf=8, random_state=SEED),
        "Bayes": GaussianNB(),
    }
    scores = {name: model.fit(*train).predict_proba(test[0])[:, 1].round(4) for name, model in models.items()}
    return pd.DataFrame({"churned": test[1], **scores, "region": rng.choice(REGIONS, 2000)})


def churn_workflow():
    """Training, validation and test rows. The test months drift, and the West has no record of behaviour."""
    rng = np.random.default_rng(SEED + 1)
    split = np.repeat(["train", "validation", "test"], [2400, 800, 2400])
    month = np.concatenate([rng.integers(0, 9, 2400), rng.integers(9, 12, 800), rng.integers(12, 18, 2400)])
    features, left = customers(len(split), rng, strain=0.3 * (month - 14).clip(0))
    region = rng.choice(REGIONS, len(split))
    features[region == "West", 3:6] = 1, 0, 0
    models = {
        "Boosting": GradientBoostingClassifier(max_depth=2, random_state=SEED),
        "Forest": RandomForestClassifier(200, min_samples_leaf=3, random_state=SEED),
    }
    train = split == "train"
    scores = {
        name: model.fit(features[train], left[train]).predict_proba(features)[:, 1].round(4)
        for name, model in models.items()
    }
    columns = {"split": split, "month": np.datetime64("2025-01") + month, "region": region}
    cases = pd.DataFrame({"id": np.arange(len(split)) + 1, "churned": left, **scores, **columns})
    return cases.assign(month=cases["month"].dt.strftime("%Y-%m"), fold=rng.integers(1, 6, len(split)))


def subscribers():
    """Young prepaid customers leave far more than either trait suggests, which a model without interactions misses."""
    rng, count = np.random.default_rng(SEED + 2), 9000
    cases = pd.DataFrame(
        {
            "age": rng.integers(18, 76, count),
            "plan": rng.choice(["prepaid", "monthly", "annual"], count, p=[0.3, 0.4, 0.3]),
            "tenure": rng.gamma(2, 14, count).round().astype(int),
            "spend": rng.lognormal(3.8, 0.4, count).round(2),
            "complaints": rng.poisson(0.9, count),
            "region": rng.choice(REGIONS, count),
            "channel": rng.choice(["web", "shop", "phone"], count),
        }
    )
    is_prepaid = cases["plan"] == "prepaid"
    risk = (
        -1.9 + 0.8 * cases["complaints"] - 0.035 * cases["tenure"] + 0.02 * cases["spend"] - (cases["plan"] == "annual")
    )
    risk += 2.2 * (is_prepaid & (cases["age"] <= 28)) - 0.4 * is_prepaid
    left = (rng.random(count) < 1 / (1 + np.exp(-risk))).astype(int)
    inputs, train = pd.get_dummies(cases), cases.index < 6000
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(inputs[train], left[train])
    scored = pd.DataFrame({"id": cases.index + 1, "churned": left, "score": model.predict_proba(inputs)[:, 1].round(4)})
    return scored.join(cases)[~train]


def digits():
    """Each image is scored by models trained on the other four fifths."""
    features, digit = load_digits(return_X_y=True)
    folds = StratifiedKFold(5, shuffle=True, random_state=SEED)
    models = {
        "Logistic": make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=1000)),
        "Bayes": GaussianNB(var_smoothing=0.01),
    }
    scores = {
        f"{name}_{label}": column.round(4)
        for name, model in models.items()
        for label, column in enumerate(cross_val_predict(model, features, digit, cv=folds, method="predict_proba").T)
    }
    return pd.DataFrame({"digit": digit, **scores})


def breast_cancer():
    """Each case is scored by models trained on the other nine tenths."""
    features, benign = load_breast_cancer(return_X_y=True)
    folds = StratifiedKFold(10, shuffle=True, random_state=SEED)
    models = {
        "Logistic": make_pipeline(StandardScaler(), LogisticRegression(C=0.1)),
        "Tree": DecisionTreeClassifier(max_depth=3, min_samples_leaf=10, random_state=SEED),
    }
    scores = {
        name: cross_val_predict(model, features, benign, cv=folds, method="predict_proba")[:, 0].round(4)
        for name, model in models.items()
    }
    return pd.DataFrame({"diagnosis": np.where(benign, "benign", "malignant"), **scores})


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    for sample in (lecture, churn, churn_workflow, subscribers, digits, breast_cancer):
        sample().to_csv(folder / f"{sample.__name__}.csv", index=False, lineterminator="\n")
