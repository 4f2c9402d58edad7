"""Searches real data for weak segments, and checks them on families that neither the model nor the search saw.

The data are the RAND Health Insurance Experiment's, in the public domain, as statsmodels ships them.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from markdown_table import print_table
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.datasets import randhie

import evalreport

PLAN = ["lncoins", "idp", "lpi", "fmde"]


def scored() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Whether a person saw a doctor in a year. A run of rows with one insurance plan stands for a family."""
    inputs = randhie.load_pandas().data
    visited = (inputs.pop("mdvis") > 0).astype(int)
    family = (inputs[PLAN] != inputs[PLAN].shift()).any(axis=1).cumsum()
    part = np.random.default_rng(0).choice(3, family.max() + 1, p=[0.2, 0.4, 0.4])[family]
    models = {
        "Logistic": make_pipeline(StandardScaler(), LogisticRegression()),
        "Boosting": GradientBoostingClassifier(n_estimators=50, random_state=0),
    }
    fitted = {name: model.fit(inputs[part == 0], visited[part == 0]) for name, model in models.items()}
    cases = inputs.assign(y=visited, family=family, **{n: m.predict_proba(inputs)[:, 1] for n, m in fitted.items()})
    return cases[part == 1], cases[part == 2]


def confirmed(searched: pd.DataFrame, unseen: pd.DataFrame) -> Iterator[list[str]]:
    evaluation = evalreport.evaluate(searched, score=["Logistic", "Boosting"], feature="all", cluster="family")
    for name, model in evaluation.models.items():
        for segment in model.segments:
            query = " & ".join(f"({condition})".replace(" = ", " == ") for condition in segment.conditions)
            rows = unseen.query(query)
            again = evalreport.evaluate(rows, score=name, cluster="family").models[name].observed_expected
            yield [
                name,
                query,
                segment.kind,
                *(f"{segment.n:,}", f"{segment.predicted:.0%}", f"{segment.observed.value:.0%}"),
                *(f"{len(rows):,}", f"{rows[name].mean():.0%}", f"{rows['y'].mean():.0%}"),
                f"{again.value:.2f} ({again.low:.2f}–{again.high:.2f})",
            ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", type=Path, help="write the searched rows to this CSV file, to build a report on")
    options = parser.parse_args()
    searched, unseen = scored()
    if options.save:
        searched.to_csv(options.save, index=False)
    print(f"{len(searched):,} rows searched, and {len(unseen):,} unseen:\n")
    figures = ["Cases", "Predicted", "Observed"]
    header = ["Model", "Segment", "Kind", *figures, *(f"{name}, unseen" for name in (*figures, "Observed / expected"))]
    print_table(header, confirmed(searched, unseen), labels=3)


if __name__ == "__main__":
    main()
