"""The true class of each row, and the labels in its column that are no class."""

from collections.abc import Collection

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs.commands import command
from evalreport.inputs.labels import canonical, class_of, is_fraction, is_number, read_labels
from evalreport.inputs.levels import Levels
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_CLASSES

_MOST_CODES = 50  # fractions such as 10.1 may name classes, if they are few and each has several rows


def read_truth(table: Table, column: str, ignored: Collection[str]) -> Levels:
    labels = read_labels(table, table.column(column, "--truth"))
    if labels and (keys := {class_of(label, labels.shown) for label in ignored} & labels.shown.keys()):
        kept = {key: text for key, text in labels.shown.items() if key not in keys}
        codes = labels.recoded([*kept])
        count = int(np.count_nonzero(codes < 0) - np.count_nonzero(labels.codes < 0))
        shown = [text for key, text in labels.shown.items() if key in keys]
        table.note("ignored", is_correction=False, count=count, labels=shown)
        labels = Levels(kept, codes)
    seen = labels.shown if labels else [canonical(str(cell)) for cell in table.sample(column)]
    is_varied = len(seen) > _MOST_CODES or (len(seen) > max(2, table.height / 2) and all(map(is_number, seen)))
    if is_varied and sum(map(is_fraction, seen)) > len(seen) / 4:
        raise InputError("input.regression", file=table.name, column=column)
    if labels is None:
        raise InputError("input.too_many_classes", file=table.name, column=column, limit=MAX_CLASSES)
    return labels


def stray_question(file: str, column: str, truth: Levels, strays: Collection[str]) -> InputError:
    count = int(np.count_nonzero(truth.recoded([*strays]) >= 0))
    labels = [truth.shown[key] for key in strays]
    return InputError(
        "input.stray_labels", file=file, column=column, labels=labels, count=count, command=command("--ignore", labels)
    )
