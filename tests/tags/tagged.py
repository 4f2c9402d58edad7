"""Simulated cases with tags, and the ways to write them."""

import numpy as np
import pandas as pd
from scipy.special import expit

TAGS = ["billing", "bug", "login", "refund"]


def simulated(seed=0, cases=300, shares=(0.4, 0.3, 0.2, 0.15)):
    """The truth, and the scores of a weaker model and a stronger one."""
    rng = np.random.default_rng(seed)
    truth = rng.random((cases, len(shares))) < shares
    old, new = (expit(2 * (d * (truth - 0.6) + rng.normal(size=truth.shape))).round(3) for d in (1.2, 2.6))
    return truth.astype(int), old, new


def as_lists(matrix, tags=TAGS):
    return [[tag for tag, has in zip(tags, row, strict=True) if has] for row in matrix]


def as_frame(truth, tags=TAGS, **models):
    columns = {f"{name}_{tag}": scores[:, at] for name, scores in models.items() for at, tag in enumerate(tags)}
    return pd.DataFrame(dict(zip(tags, truth.T, strict=True)) | columns)
