"""Which column has the true class. Names propose it; the data can raise a question, and never answer one."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

import numpy as np
import polars as pl

from evalreport.errors import InputError, Question
from evalreport.inputs import names
from evalreport.inputs.cells import as_numbers
from evalreport.inputs.columns.pairs import is_cut, is_high
from evalreport.inputs.columns.profile import Column, Profile
from evalreport.inputs.columns.vocabulary import plain_key
from evalreport.inputs.labels import as_labels, canonical, is_no_class, is_number, is_yes_or_no, stray_labels
from evalreport.inputs.levels import Levels, are_one_to_one, levels_of
from evalreport.inputs.names import Role
from evalreport.predictions import MAX_CLASSES, Array
from evalreport.settings import Settings

_SAID = (Role.OUTPUT, Role.LOOSE_OUTPUT, Role.MODEL)
_MAY_BE_TRUE = (Role.TRUTH, Role.LOOSE_TRUTH, Role.PLAIN, Role.ANSWER, Role.MARK, Role.VERSION)
_ABOUT_AS_WELL = 0.75  # of the named column's fit
_FEWEST = 20  # rows, for a fit or a clean cut to say anything
_MOST_SAID, _SAMPLE = 20, 5000


@dataclass(frozen=True)
class Fit:
    """How the predictions go with other columns, in the first rows or in a sample of all."""

    said: Sequence[Column]
    is_spread: bool = False

    def of(self, column: Column) -> float:
        """From 0 to 1: the correlation ratio with a score, or Cohen's kappa with labels of more than two classes."""
        if not (labels := self.labels(column)):
            return 0
        fits = [_correlation_ratio(labels.codes, values) for values in self._scores]
        return max([0, *fits, *(_kappa(labels, said) for said in self._answers)])

    def is_clear(self, column: Column, among: int = 1) -> bool:
        """Beyond what chance gives the best of so many columns."""
        return self.of(column) * math.sqrt(len(self._cells(column))) > 2 + math.sqrt(2 * math.log(among))

    def is_decision(self, column: Column) -> bool:
        """Whether it is what a threshold on a score gives."""
        if not (labels := self.labels(column)) or len(labels.shown) != 2:
            return False
        varied = (values for values in self._scores if len(np.unique(values)) > 3)
        sides = ([values[(labels.codes == code) & np.isfinite(values)] for code in (0, 1)] for values in varied)
        return any(len(one) and len(other) and is_cut(one, other) for one, other in sides)

    def labels(self, column: Column) -> Levels | None:
        if not self.is_spread or column.first is None:
            return column.first
        written = levels_of(self._cells(column), MAX_CLASSES)
        return written and as_labels(written)

    def numbers(self, column: Column) -> Array:
        return as_numbers(self._cells(column), column.table.decimal, column.table.is_decimal_given)[0].to_numpy()

    def _cells(self, column: Column) -> pl.Series:
        table = column.table
        return (
            table.fetch(column.header)[:: 1 + table.height // _SAMPLE] if self.is_spread else table.head[column.header]
        )

    @cached_property
    def _answers(self) -> list[Levels]:
        return [labels for column in self.said if (labels := self.labels(column)) and len(labels.shown) > 1]

    @cached_property
    def _scores(self) -> list[Array]:
        pairs = [np.where(said.codes < 0, np.nan, said.codes) for said in self._answers if len(said.shown) == 2]
        return [*pairs, *(self.numbers(column) for column in self.said if column.numbers is not None)]


def find_truth(profile: Profile, taken: Collection[str], said: Sequence[Column], settings: Settings) -> Column:
    """`said` are the columns, of any table, that seem to hold predictions."""
    table = profile.table
    if settings.truth:
        return profile.named(settings.truth, "--truth")
    free = [column for column in profile.free(taken) if column.role in _MAY_BE_TRUE]
    spelt = {key for column in said[:_MOST_SAID] for key in column.labels}  # of two copies, that in these words
    sure = sorted((c for c in free if c.role is Role.TRUTH), key=lambda column: spelt.isdisjoint(column.labels))
    if len(labelled := _distinct([column for column in sure if _may_hold_classes(column, settings)])) == 1:
        return labelled[0]
    own = [column for column in said if column.table is table]
    answers = [column for column in free if _has_confidence(column, own)]
    said = [*said, *answers]
    # A text pipeline's `LABEL_1` is never a true class.
    free = [c for c in free if c not in said or (c in answers and all(key == plain_key(key) for key in c.labels))]
    named = [c for c in free if c.role in (Role.TRUTH, Role.LOOSE_TRUTH) or _names_a_score(c, own)]
    plausible = _plausible([column for column in free if column not in answers], said, profile, settings)
    pointed = [column for column in named if column not in answers and _may_hold_classes(column, settings)]
    pointed = _distinct([column for column in pointed if column in plausible] or pointed)
    if not pointed:
        if quantities := [column for column in named if names.is_truth(column.header) and column.has_fractions]:
            return quantities[0]  # reading it says whether these are codes for classes
        _refuse_regression(free, named, own)
    has_answers = any(column.labels and names.is_answer(column.header) for column in own)
    marks = [c for c in plausible if has_answers and c.role is Role.MARK and is_yes_or_no(c.labels)]
    others = (column for column in plausible if not names.is_cohort(column.header) and column not in marks)
    first = pointed or _distinct([*others])
    is_named = bool(pointed) or len(free) == 1  # or there is nothing else
    is_sole = len(first) == 1 and (is_named or not answers or table.height >= _FEWEST)
    if is_sole and _stands(first[0], plausible, [*answers, *own][:_MOST_SAID], is_named=is_named):
        return first[0]
    if not first and not answers and len(named) == 1:
        return named[0]  # reading it says what is wrong with it
    offered = {*pointed, *plausible, *answers}
    candidates = [column.candidate(truth=column.header) for column in free if column in offered]
    if not candidates:
        raise InputError("input.no_truth", file=table.name, columns=table.columns)
    flags = [c.numbers for c in pointed or plausible if c.numbers is not None and len(c.numbers) == table.head.height]
    if len(flags) > 2 and np.all(np.sum(flags, axis=0) == 1):
        raise InputError("input.one_hot", file=table.name, columns=[candidate.label for candidate in candidates])
    key = "input.which_truth" if len(candidates) > 1 else "input.doubtful_truth"
    raise Question(key, "truth", candidates, file=table.name, column=candidates[0].label)


def seeming_predictions(profile: Profile, taken: Collection[str], settings: Settings) -> list[Column]:
    if given := [profile.table.find(name) for name in (*settings.score, *settings.predicted, *settings.confidence)]:
        return [profile.columns[header] for header in given if header is not None]
    free = profile.free(taken)
    named = [column for column in free if column.role in _SAID]
    bounded = (c for c in free if c.role in (Role.PLAIN, Role.VERSION) and c.is_bounded and c.has_fractions)
    return sorted(named, key=lambda column: column.role is not Role.OUTPUT) or [*islice(bounded, _MOST_SAID)]


def _stands(column: Column, plausible: Sequence[Column], said: Sequence[Column], *, is_named: bool) -> bool:
    """Unless it is the model's own decision, or another fits about as well. Without a name, it must fit too."""
    fit, others = Fit(said), [other for other in plausible if other is not column]
    if not any(one.numbers is not None or one.first for one in said):
        return True
    if not fit.is_clear(column) and column.table.height > column.table.head.height:  # the file may be sorted
        fit = Fit(said, is_spread=True)
    is_small = column.table.height < _FEWEST
    if fit.is_decision(column) and (others or not is_small):
        return False
    if column not in plausible and names.is_answer(column.header) and not is_small:
        return False  # the predictions say nothing of its labels, so it may be one of them
    if not is_named:
        return is_small or (fit.is_clear(column) and not names.is_sex(column.header))
    floor = _ABOUT_AS_WELL * fit.of(column) if column in plausible else 0
    owners = [names.owner(one.header) for one in said]  # `old_label` beside `old_score` is that model's
    labelled = (c for c in others if "label" in names.words(c.header) and names.owner(c.header) not in owners)
    rivals = (c for c in (*labelled, *(c for c in others if c.role is Role.PLAIN)) if fit.of(c) >= floor)
    rivals = (other for other in rivals if fit.is_clear(other, len(others)) and not fit.is_decision(other))
    return all(any(_are_copies(rival, one) for one in (column, *said)) for rival in rivals)


def _may_hold_classes(column: Column, settings: Settings) -> bool:
    """Not where it numbers the rows, or sorts them into models or splits."""
    keys = column.labels.keys() - map(canonical, settings.ignore)
    if column.role in (Role.TRUTH, Role.LOOSE_TRUTH):
        is_count = len(keys) >= column.table.head.height > 10 and all(map(is_number, keys))
        return column.is_nested or (bool(keys) and not is_count)
    return len(keys) > 1 and not names.is_model_column(column.header) and not all(map(names.split_role, keys))


def _plausible(free: Sequence[Column], said: Sequence[Column], profile: Profile, settings: Settings) -> list[Column]:
    """The columns that these predictions could be about. Where they spell out words, only those with these words."""
    answers = [set(column.labels) for column in said if len(column.labels) > 1]
    asked, is_open = canonical(settings.positive or ""), not said or any(column.is_nested for column in said)

    @cache
    def is_spoken(keys: frozenset[str]) -> bool:
        sets = (members.values() for members in profile.stems({key: [key] for key in keys}).values())
        has_columns = any(2 * sum(c.is_bounded and c.has_fractions for c in one) > len(keys) for one in sets)
        return has_columns or any(2 * len(keys & one) > len(keys) for one in answers)

    found, worded = [], []
    for column in (column for column in free if _may_hold_classes(column, settings)):
        keys = frozenset(column.labels.keys() - map(canonical, settings.ignore))
        is_two = len(keys) == 2 or (len(keys) == 3 and any(map(is_no_class, stray_labels(keys))))
        is_asked = asked in keys and (column.role is Role.LOOSE_TRUTH or not is_yes_or_no([asked]))
        if is_open or is_two or is_asked or is_spoken(keys) or len(keys) in map(len, answers):
            found.append(column)
        if (is_spoken(keys) and (len(keys) > 2 or not all(map(is_number, keys)))) or (is_asked and asked.isalpha()):
            worded.append(column)
    return worded or found


def _names_a_score(column: Column, said: Sequence[Column]) -> bool:
    """As `is_fraud` does `fraud_score`, and `Default` does `Default.Yes`."""
    own = names.owner(column.header)
    owners = [
        owner for one in said[:_MOST_SAID] if one.role is not Role.MODEL and own <= (owner := names.owner(one.header))
    ]
    labels = {word for key in column.labels for word in names.words(key)} if own and owners else set()
    return bool(own) and any(owner - own <= labels for owner in owners)


def _has_confidence(column: Column, said: Sequence[Column]) -> bool:
    """Some tools call their answer `label`, and put its probability, never below an even share, in `score`."""
    if not names.is_answer(column.header) or len(column.labels) < 2 or any(one.labels for one in said):
        return False
    scores = [
        (c, c.numbers) for c in said if c.numbers is not None and names.owner(c.header) == names.owner(column.header)
    ]
    return any(len(values) > 3 and is_high(values, len(column.labels)) for _, values in scores)


def _refuse_regression(free: Sequence[Column], named: Sequence[Column], said: Sequence[Column]) -> None:
    """Where the predictions estimate a quantity, a column of two values beside them is a feature."""
    fit = Fit(said)
    estimates = [column for column in said if column.has_fractions and names.is_answer(column.header)]
    for column in (column for column in free if column.numbers is not None and not 0 < len(column.labels) <= 10):
        for estimate in estimates[:_MOST_SAID]:
            rows = np.isfinite(guess := fit.numbers(estimate)) & np.isfinite(true := fit.numbers(column))
            is_close = rows.sum() > 10 and np.mean((guess[rows] - true[rows]) ** 2) < np.var(true[rows]) / 2
            if (column in named and column.has_fractions) or (is_close and not estimate.is_bounded):
                raise InputError("input.regression", file=column.table.name, column=column.header)


def _distinct(columns: Sequence[Column]) -> list[Column]:
    """A copy, in the same words or in others, is no second reading."""
    return [column for column in columns if column is columns[0] or not _are_copies(column, columns[0])]


def _are_copies(one: Column, other: Column) -> bool:
    is_telling = one.table.head.height >= _FEWEST and len(one.labels) > 1
    return bool(is_telling and one.first and other.first and are_one_to_one(one.first.codes, other.first.codes))


def _correlation_ratio(codes: Array, values: Array) -> float:
    rows = (codes >= 0) & np.isfinite(values)
    if not rows.any() or not (spread := np.var(values := values[rows].astype(float).clip(-1e100, 1e100))):
        return 0
    sizes, sums = np.bincount(codes[rows]), np.bincount(codes[rows], values - values.mean())
    # Each label beyond the second explains some of the variance by chance.
    explained = np.sum(sums**2 / np.maximum(sizes, 1)) / spread - max(0, np.count_nonzero(sizes) - 2)
    return math.sqrt(max(0, explained) / rows.sum())


def _kappa(labels: Levels, said: Levels) -> float:
    codes = said.recoded([*labels.shown])
    chance = float(labels.counts() @ Levels(labels.shown, codes).counts()) / len(codes) ** 2
    return (float(np.mean((codes == labels.codes) & (codes >= 0))) - chance) / max(1 - chance, 1e-9)
