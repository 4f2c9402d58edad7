"""A confusion matrix of many classes, cut down to what fits across a page."""

from bisect import bisect_right
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from evalreport.findings.names import short_names
from evalreport.measures.multiclass.matrix import off_diagonal
from evalreport.measures.multiclass.model import MulticlassModel

MOST_CLASSES = 12
_SELECTED = 10  # when not all fit
_ROOM = 140.0  # millimetres, for the columns of cells
_CHARACTER = 1.65
_SHADES = (1e-300, 0.03, 0.1, 0.3, 0.6)  # the share of its row at which a cell takes each darker shade


@dataclass(frozen=True)
class GridCell:
    mass: float
    share: float | None  # of its row
    shade: int
    is_right: bool


@dataclass(frozen=True)
class GridRow:
    label: str
    key: str  # a letter that heads its column, where the labels are too long to
    n: int
    cells: tuple[GridCell, ...]


@dataclass(frozen=True)
class Grid:
    """Where it is partial, each row's last cell pools the classes that are not shown.

    Where it has `has_invalid`, one more follows, of the cases with no valid answer.
    """

    rows: tuple[GridRow, ...]
    is_partial: bool
    has_invalid: bool


def grid(model: MulticlassModel) -> Grid:
    matrix, invalid = np.hsplit(model.confusion, [len(model.classes)])
    digits = len(f"{max(entry.n for entry in model.classes):,}")
    fitting = max(3, min(MOST_CLASSES, int(_ROOM / (digits * _CHARACTER + 2.5)) - 1 - invalid.shape[1]))
    shown = _most_confused(model, fitting if len(matrix) <= fitting else min(fitting, _SELECTED))
    is_partial = len(shown) < len(matrix)
    cells = matrix[np.ix_(shown, shown)]
    if is_partial:
        cells = np.column_stack([cells, np.delete(matrix[shown], shown, axis=1).sum(axis=1)])
    cells = np.column_stack([cells, invalid[shown]])
    short = short_names(frozenset(entry.label for entry in model.classes))
    labels = [short[model.classes[index].label] for index in shown]
    room = _ROOM / (cells.shape[1] + 1) / _CHARACTER
    fit = all(len(label) <= 2 * room and all(len(word) <= room for word in label.split()) for label in labels)
    rows = tuple(
        GridRow(
            labels[place],
            "" if fit else ascii_uppercase[place],
            model.classes[shown[place]].n,
            tuple(_cell(mass, sum(row), column == place) for column, mass in enumerate(row)),
        )
        for place, row in enumerate(cells.tolist())
    )
    return Grid(rows, is_partial, bool(invalid.size))


def _cell(mass: float, total: float, is_right: bool) -> GridCell:
    return GridCell(mass, mass / total if total else None, bisect_right(_SHADES, mass / (total or 1)), is_right)


def _most_confused(model: MulticlassModel, most: int) -> list[int]:
    """Both classes of each of the largest errors, until the page is full; then the largest classes."""
    matrix = model.confusion
    errors = off_diagonal(matrix[:, : len(matrix)])
    actual, predicted = np.nonzero(errors)
    largest = np.argsort(-errors[actual, predicted], kind="stable")[: most**2]
    pairs = np.column_stack([actual[largest], predicted[largest]]).ravel()
    candidates = [*pairs.tolist(), *np.argsort(-matrix.sum(axis=1), kind="stable").tolist()]
    return sorted(list(dict.fromkeys(candidates))[:most])
