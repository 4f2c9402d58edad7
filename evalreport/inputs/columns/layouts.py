"""The ways in which a table holds a model. Each layout proposes the models that it sees in some columns.

A new one is a function here, and an entry in `SELF_EVIDENT` or `OF_CHOSEN_COLUMNS`.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.cells import as_texts
from evalreport.inputs.columns.nested import as_records, as_vectors
from evalreport.inputs.columns.outputs import Answers, ClassScores, Output, Score
from evalreport.inputs.columns.profile import Column, Profile, Stem, cuts
from evalreport.inputs.columns.vocabulary import Vocabulary
from evalreport.inputs.labels import canonical, class_of, is_fraction, is_number, natural_labels, synonyms
from evalreport.inputs.levels import Levels
from evalreport.inputs.names import Role
from evalreport.predictions import MAX_MODELS, Array

_NEGATIONS = {"no", "not", "non", "sin"}


@dataclass(frozen=True)
class Context:
    profile: Profile
    vocabulary: Vocabulary
    truth: Levels | None = None  # where this table has it
    truth_column: str = ""

    def known_share(self, column: Column) -> float:
        """Of its first labels, those that are classes."""
        if not column.first or not column.first.shown:
            return 0
        is_known = [self.vocabulary.is_known(key) for key, _ in self.vocabulary.spellings(column.first.shown)]
        return float(np.average(is_known, weights=column.first.counts()))

    def holds_classes(self, column: Column) -> bool:
        """A count of risk factors is mostly 0 or 1 too, and is a score."""
        if not column.first or len(column.labels) < 2:
            return False
        share, is_counted = self.known_share(column), column.numbers is not None and len(self.vocabulary.classes) <= 2
        return share == 1 or (share > 0.5 and not is_counted)

    def answers(self, column: Column) -> Answers:
        return Answers(column.header, (column.header,), self.vocabulary.answers(column.table.fetch(column.header)))

    def class_scores(
        self, name: str, headers: Iterable[str], labels: Sequence[str], parts: Sequence[Array], *, is_raw: bool = False
    ) -> ClassScores:
        shown = self.vocabulary.matched(labels)
        if len(shown) < len(labels):
            raise InputError("input.other_classes", model=name, classes=labels, labels=[*self.vocabulary.classes])
        return ClassScores(name, tuple(headers), dict(zip(shown, parts, strict=True)), shown, is_raw)

    @cached_property
    def stems(self) -> dict[Stem, dict[str, Column]]:
        classes = self.vocabulary.classes
        return self.profile.stems({key: synonyms(key, classes) for key in classes})


Layout = Callable[[Sequence[Column], Context], Iterator[Output]]


def propose(layouts: Iterable[Layout], columns: Sequence[Column], context: Context) -> list[Output]:
    """A column belongs to the first model that has it."""
    found: list[Output] = []
    for layout in layouts:
        for output in layout(unused(columns, found), context):
            if not any(set(output.columns) & set(other.columns) for other in found):
                found.append(output)
    return found


def unused(columns: Iterable[Column], outputs: Iterable[Output]) -> list[Column]:
    used = {header for output in outputs for header in output.columns}
    return [column for column in columns if column.header not in used]


def class_columns(columns: Sequence[Column], context: Context) -> Iterator[Output]:
    """A column for each class: `p_cat`, `.pred_cat`, `P (class=cat)`, `forest_cat`, `cat`."""
    free = dict.fromkeys(columns)
    for stem, found in context.stems.items():
        members, text = [column for column in found.values() if column in free], " ".join(stem)
        says_so = names.is_output(text) or names.is_model(text) or not names.owner(text)
        are_probabilities = all(c.is_bounded for c in members) and any(c.has_fractions for c in members)
        if not members or not (says_so or are_probabilities):
            continue
        if not _sum_to_one(members):
            # The model may know classes that these cases lack.
            alike = (c for c in free if c.header.startswith(stem[0]) and c.header.endswith(stem[1]))
            whole = [c for c in alike if c in members or (c.is_bounded and names.owner(_label(c, stem)))]
            # With two classes, `score_0` and `score_1` that do not sum to 1 are two models.
            are_numbered = len(context.vocabulary.classes) <= 2 and all(is_number(_label(c, stem)) for c in members)
            if len({canonical(_label(c, stem)) for c in whole}) == len(whole) and _sum_to_one(whole):
                members = whole
            elif len(members) < 2 or not says_so or (are_numbered and not names.is_logit(text)):
                continue
        for column in members:
            del free[column]
        yield _of_stem(stem, [column for column in columns if column in members], context)


def distribution(columns: Sequence[Column], context: Context) -> Iterator[Output]:
    """Weka's: a header on the first column only, a star on the likeliest, and the order of labels such as `2:yes`."""
    table, everything = context.profile.table, [*context.profile.columns.values()]
    for first in (column for column in columns if column.header.casefold() == "distribution"):
        rest = takewhile(lambda column: column.role is Role.INDEX, everything[everything.index(first) + 1 :])
        headers = [column.header for column in (first, *rest) if len(table.sample(column.header))]
        written = (text for c in ("predicted", "actual") if table.find(c) for text in table.fetch(table.column(c, "")))
        found = (re.fullmatch(r"\W*(\d+):'?(.+?)'?", str(text)) for text in set(written))
        numbered = {int(match[1]): match[2] for match in found if match and match[2] != "?"}
        if len(headers) > 1 and numbered and max(numbered) <= len(headers):
            plain = replace(table, fetch=lambda header: as_texts(table.fetch(header)).str.strip_prefix("*"))
            labels = [numbered.get(number, f"#{number}") for number in range(1, len(headers) + 1)]
            table.note("distribution", column=first.header)
            yield replace(
                context.class_scores("", headers, labels, [*map(plain.numbers, headers)]), is_headed_once=True
            )


def other_class_columns(columns: Sequence[Column], context: Context) -> Iterator[Output]:
    """Columns that sum to 1 are one model too, where their names are not the classes'."""
    bounded = [column for column in columns if column.is_bounded and column.has_fractions]
    size = len(context.vocabulary.classes)
    runs = pairwise(bounded) if size <= 2 else (bounded[at : at + size] for at in range(len(bounded) - size + 1))
    for group in (bounded, *runs):
        if _sum_to_one(group) and any(np.ptp(np.asarray(column.numbers)) for column in group):
            shared = set.intersection(*({*cuts(column.header)} for column in group))
            yield _of_stem(max(sorted(shared), key=lambda stem: len("".join(stem)), default=("", "")), group, context)


def records(columns: Sequence[Column], context: Context) -> Iterator[Output]:
    """Cells such as `[{label, prob}, …]`. Without every class they give the likeliest, and its probability."""
    for column in columns:
        if column.is_nested and (found := as_records(column.table, column.header)):
            own = (column.header,)
            if sum_to_one([*found.parts.values()]):
                yield context.class_scores(column.header, own, [*found.parts], [*found.parts.values()])
            else:
                yield Answers(column.header, own, context.vocabulary.answers(found.likeliest), found.confidence)


def vectors(columns: Sequence[Column], context: Context) -> Iterator[Output]:
    """Cells such as `[0.2,0.8]`. A position is a class only where the classes are numbers, or an estimator says so."""
    vocabulary, classes = context.vocabulary, context.vocabulary.classes
    for column in (column for column in columns if column.is_nested and not context.holds_classes(column)):
        name, parts = column.header, as_vectors(column.table, column.header)
        labels = column.table.positions.get(name) or [str(position) for position in range(len(parts))]
        if len(parts) == 1:
            yield Score(name, (name,), parts[0])
            continue
        is_raw = not sum_to_one(parts) and (len(parts) == 2 or any(np.any((p < 0) | (p > 1)) for p in parts))
        output = context.class_scores(name, [name], labels, parts, is_raw=is_raw)
        # Labels from 1 up, with the last one absent, would fit too, and be off by one.
        is_counted = classes.keys() <= {*labels, "false", "true"} and (len(parts) == 2 or "0" in classes)
        if name in column.table.positions and not (classes.keys() <= output.shown.keys() or vocabulary.renames):
            raise InputError("input.other_classes", model=name, classes=labels, labels=natural_labels(classes))
        if name in column.table.positions or vocabulary.renames or is_counted:
            yield output
        else:
            unknown = {f"#{label}": label for label in labels}
            yield replace(output, values=dict(zip(unknown, parts, strict=True)), shown=unknown)


def labels(columns: Sequence[Column], context: Context) -> Iterator[Output]:
    """Words; or whole numbers that are the classes, or that stand for them."""
    vocabulary, size = context.vocabulary, len(context.vocabulary.classes)
    for column in columns:
        if column.numbers is None:
            yield context.answers(column)
            continue
        seen = np.unique(column.numbers) % 1
        if names.is_probability(column.header) or np.count_nonzero(seen) > sum(map(is_fraction, vocabulary.classes)):
            continue
        if column.table.fetch(column.header).n_unique() > 10 * max(size, 100):
            continue
        said = context.answers(column)
        keys, counts = said.labels.shown.keys(), said.labels.counts()
        share = counts[[*map(vocabulary.is_known, keys)]].sum() / max(1, counts.sum())
        is_named = size > 2 or names.is_answer(column.header)
        are_whole = all(key in vocabulary.classes or not is_fraction(key) for key in keys)
        if are_whole and (share == 1 or keys <= {"0", "1"} or (is_named and (share > 0.5 or len(keys) <= size))):
            yield said


def score(columns: Sequence[Column], context: Context) -> Iterator[Output]:
    if len(columns) > MAX_MODELS:
        raise InputError("input.too_many_models", count=len(columns), limit=MAX_MODELS)
    for column in columns:
        named_for = _named_class(column, context, is_alone=len(columns) == 1)
        yield Score(column.header, (column.header,), column.values(), named_for)


SELF_EVIDENT: tuple[Layout, ...] = (distribution, class_columns)  # these are looked for among all the columns
IN_ONE_CELL: tuple[Layout, ...] = (records, vectors)
OF_CHOSEN_COLUMNS: tuple[Layout, ...] = (*IN_ONE_CELL, other_class_columns, labels, score)


def rounding_slack(count: int) -> float:
    """How far the sum of so many probabilities may lie from 1, when each is rounded to two decimals."""
    return min(0.005 * count, 0.1) + 0.0101


def sum_to_one(parts: Collection[Array]) -> bool:
    """Whether most of the first rows do. The others are then faults, which get a message of their own."""
    totals = np.atleast_1d(np.sum([part[:1000] for part in parts], axis=0))
    totals = totals[~np.isnan(totals)]
    return len(parts) > 1 and len(totals) > 0 and bool(np.mean(abs(totals - 1) <= rounding_slack(len(parts))) > 0.7)


def _sum_to_one(columns: Collection[Column]) -> bool:
    if len(columns) < 2 or not all(column.is_bounded for column in columns):
        return False
    firsts = [np.asarray(column.numbers) for column in columns]
    is_aligned = all(len(values) == len(column.table.head) for values, column in zip(firsts, columns, strict=True))
    return sum_to_one(firsts if is_aligned else [column.values() for column in columns])


def _label(column: Column, stem: Stem) -> str:
    return column.header.removeprefix(stem[0]).removesuffix(stem[1])


def _of_stem(stem: Stem, members: Sequence[Column], context: Context) -> ClassScores:
    """KNIME's `P (churn=yes)` repeats the name of the truth, which is not the model's."""
    text, headers = " ".join(stem), [column.header for column in members]
    is_anonymous = not names.owner(text) or any(f"({header}=" in text for header in context.profile.columns)
    whose = (part if names.owner(part.partition(": ")[2]) else part.partition(": ")[0] for part in stem)
    name = "" if is_anonymous else " ".join(filter(None, (part.strip(' _.:=-()[]"') for part in whose)))
    spelt = {column: context.vocabulary.classes[key] for key, column in context.stems.get(stem, {}).items()}
    given = [spelt.get(column) or _label(column, stem) for column in members]
    if context.vocabulary.renames.keys() & {canonical(_label(column, stem)) for column in members}:
        given = [_label(column, stem) for column in members]
    return context.class_scores(name, headers, given, [c.values() for c in members], is_raw=names.is_logit(text))


def _named_class(column: Column, context: Context, *, is_alone: bool) -> str | None:
    """The class that a single score is named for. A digit or a letter more often numbers a model."""
    classes = context.vocabulary.classes
    for header in ("_LEVEL_", column.header.removesuffix("prob") + "label"):  # SAS and BigQuery ML say it in a column
        if (level := context.profile.columns.get(header)) and len(level.labels) == 1 and header != "label":
            return class_of(next(iter(level.labels)), classes)
    for (before, after), members in context.stems.items():
        key = next((key for key, member in members.items() if member is column), None)
        if key is None or _NEGATIONS & set(names.words(before)) or names.owner(after):
            continue
        if not is_number(canonical(label := _label(column, (before, after)))):
            return key if is_alone or len(label) > 1 else None
        if before.startswith(".pred_"):  # tidymodels never numbers its models so
            return key
        return key if is_alone and names.is_probability(before) and classes.keys() <= {"0", "1"} else None
    return None
