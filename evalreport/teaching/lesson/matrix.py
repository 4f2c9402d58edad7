"""A confusion matrix of whole cases, and its metrics as the fractions that a student writes down."""

from dataclasses import dataclass
from fractions import Fraction

from evalreport.measures.binary.tally import Tally
from evalreport.measures.formulas import Margins, Proportion
from evalreport.measures.metrics import METRICS


@dataclass(frozen=True)
class Term:
    """A cell of the matrix, or its total, times a factor."""

    name: str
    count: int
    factor: float = 1


@dataclass(frozen=True)
class Working:
    """One sum of terms over another."""

    above: tuple[Term, ...]
    below: tuple[Term, ...]

    @property
    def exact(self) -> Fraction | None:
        above, below = (sum(Fraction(str(t.factor)) * t.count for t in side) for side in (self.above, self.below))
        return Fraction(above, below) if below else None

    @property
    def value(self) -> float | None:
        return None if self.exact is None else float(self.exact)


@dataclass(frozen=True)
class Matrix(Margins[int]):
    """Whole cases at a threshold."""

    threshold: float
    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def is_instructive(self) -> bool:
        """Every metric is defined, the harmonic means included."""
        return bool(self.tp and self.unflagged)

    def working(self, metric: str) -> Working:
        """Of a metric that is a plain proportion."""
        proportion = METRICS[metric].of_cells
        assert isinstance(proportion, Proportion)
        among = ("total",) if len(proportion.among) == 4 else proportion.among
        return Working(*(tuple(Term(name, getattr(self, name)) for name in side) for side in (proportion.hits, among)))

    def f_score(self, beta: float) -> Working:
        """From the counts, so that rounding precision and recall first cannot change the last digit."""
        square = Fraction(str(beta)) ** 2
        hits = Term("tp", self.tp, float(1 + square))
        return Working((hits,), (hits, Term("fn", self.fn, float(square)), Term("fp", self.fp)))

    def saying_no(self) -> "Matrix":
        """That of a rule that flags nothing."""
        return Matrix(self.threshold, 0, 0, self.positives, self.negatives)


def matrix_at(tally: Tally, threshold: float, inclusive: bool) -> Matrix:
    return Matrix(threshold, *(round(cell) for cell in tally.cells(tally.cut(threshold, inclusive))))
