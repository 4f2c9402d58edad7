"""The keywords of the public functions, for editors and type checkers. `settings` parses and checks them."""

import datetime
import os
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Literal, TypedDict

FilePath = str | os.PathLike[str]
Source = object  # a path, a pandas, polars or PySpark frame, or a mapping from headers to columns
Texts = str | Iterable[str]
Column = str | Collection[Any]  # its name; or its values, alone or in a mapping from a name to them
Label = str | float | bool
Number = float | str


class _Options(TypedDict, total=False):
    config: FilePath | None
    """A TOML file with any options. Keywords win over it."""
    lang: str | None
    """The language of sentences and errors: `"en"`, `"es"`, or a regional form such as `"es-MX"`."""
    templates: FilePath | None
    """A folder of templates and locale files that override the built-in ones."""


class DataOptions(_Options, total=False):
    """How to read the data. Each is the flag of the same name; `None` means not given."""

    truth: str | None
    """The column with the true class."""
    score: Texts | None
    """The columns of scores, one for each model."""
    name: Texts | None
    """A name for each model, in order."""
    positive: Label | None
    """The positive class. With more than two classes, it stands against the rest."""
    predicted: Texts | None
    """Columns of predicted labels, for models without scores."""
    confidence: Texts | None
    """For each of `predicted`, the column with the probability of the predicted class."""
    tags: Texts | None
    """For several tags a case: the 0/1 column of each, or the names of a matrix's columns."""
    tag_separator: str | None
    """What stands between the tags in a cell, such as `"|"`; `"none"` if each cell is one class."""
    lower_is_positive: bool | None
    """Scores below the threshold are positive."""
    lower_is_positive_for: Texts | None
    """The same, for these models only."""
    model_column: str | None
    """The column that names the model, with one row for each case and model."""
    id: Texts | None
    """The column, or the columns, that match cases across sources and models."""
    sample: Column | None
    """The column that tells apart several answers to one case. It needs `id`."""
    overhead: Texts | Column | None
    """Columns with the price or the time of each answer. The first decides which model is cheapest."""
    text: Column | None
    """The column with each case's text. Naming it lets the results and the documents quote mistakes."""
    labels: Source | None
    """A file or a frame to take the true classes from."""
    group: Texts | Column | None
    """Columns whose subgroups are compared: `"region"`, bands as `"age:30,50"` or `"age:q4"`, crossed as `"a*b"`."""
    feature: Texts | Column | None
    """Columns to search for segments in which a model fails, or `"all"`."""
    period: Column | None
    """The column of periods, or of dates to take by month; or `"date:day"`, `:week`, `:quarter`, `:year`."""
    fold: Column | None
    """The column of cross-validation folds."""
    grade: Column | None
    """The column of rating grades, to back-test."""
    split: Column | None
    """The column that marks training, validation and test rows."""
    train: Label | None
    """The label of the training rows, if it is not a usual one."""
    validation: Label | None
    """The label of the validation rows, if it is not a usual one."""
    test: Label | None
    """The label of the test rows, if it is not a usual one."""
    ignore: Label | Iterable[Label] | None
    """True labels whose rows are left out, such as `-100`."""
    map: Texts | Mapping[Any, Label] | None
    """The true class that each predicted label stands for: `{-1: 1, 1: 0}`."""
    letter_case: Literal["keep", "merge"] | None
    """Whether labels that differ only in case, such as `c` and `C`, are two classes or one."""
    missing: Literal["drop", "wrong"] | None
    """A case without a prediction is dropped for every model; or a missing label is an error of that model."""
    count: Column | None
    """The column with how many cases each row stands for."""
    weight: Column | None
    """The column of sampling weights."""
    cluster: Column | None
    """The column of rows that belong together, such as one patient's. Default: an id that repeats; or `"none"`."""
    encoding: str | None
    """A text file's encoding, such as `cp1252`. Default: UTF-8."""
    separator: str | None
    """The character between a text file's columns, or `tab`."""
    decimal: Literal[".", ","] | None
    """The decimal mark."""
    sheet: str | int | None
    """The sheet of a workbook, by name or by number from 1."""


class EvaluationOptions(DataOptions, total=False):
    """How to read the data, and what to measure."""

    thresholds: Number | Iterable[Number] | None
    """Thresholds to tabulate: `[0.2, 0.5]`, or a range such as `"0.1:0.9:0.1"`."""
    at: Number | Iterable[Number] | Mapping[str, Number] | None
    """The operating point: a number, or a rule such as `"youden"` or `"recall:0.9"`; or one for each model.
    `"none"` is for risk models, which have no threshold."""
    inclusive: bool | None
    """A score equal to the threshold is positive."""
    beta: Number | None
    """The β of Fβ. Default: 2."""
    level: Number | None
    """The confidence level. Default: 0.95."""
    cost_fp: Number | Column | None
    """The cost of a false alarm: one number, or each case's own."""
    cost_fn: Number | Column | None
    """The cost of a missed positive: one number, or each case's own."""
    cost_tp: Number | Column | None
    """The cost of acting on a true positive. Default: 0."""
    capacity: int | None
    """The most cases to flag, in each period if there are any. With `refer`, the most to refer."""
    refer: str | None
    """The cases that go to a person: a band such as `"0.2:0.7"`, `"cost"` or `"accuracy:0.95"`."""
    cost_refer: Number | None
    """The cost of referring a case."""
    prevalence: Number | None
    """The share of positives in production."""
    baseline: str | None
    """The model in use today."""
    focus: str | None
    """The model that the pages are about. Default: the best rival to the baseline, else the leader."""
    margin: Number | None
    """The gap in AUC or accuracy that is too small to matter. Default: 0.01."""
    require: Texts | None
    """Requirements, such as `"auc>=0.8"` or `"forest:recall.low>=0.7"`."""
    forbid: Texts | None
    """Findings that must be ruled out, such as `"overfit"`."""
    previous: object
    """What to compare with: an earlier report or results file, an `Evaluation`, or its `to_dict()`."""


class ReportOptions(_Options, total=False):
    """What the document is, and how it looks."""

    kind: Literal["review", "summary", "handout", "exam"] | None
    """Default: `review`."""
    title: str | None
    """The document's title."""
    author: str | None
    """Its author."""
    date: datetime.date | str | None
    """Its date. Default: today."""
    paper: Literal["a4", "letter"] | None
    """Default: `a4`."""
    logo: FilePath | None
    """A PNG, JPEG or SVG file."""
    accent: str | None
    """The accent colour, such as `"#0b62a4"`."""
    notes: FilePath | None
    """A Markdown file with the author's notes."""
    pdf_variant: Literal["a-3a", "ua-1"] | None
    """PDF/A, the default, or PDF/UA."""
    case_name: str | None
    """Your word for a case: `"customer/customers"`."""
    positive_name: str | None
    """Your words for a positive: `"customer who leaves/customers who leave"`."""
    currency: str | None
    """The currency of the costs, such as `"USD"` or `"€"`."""
    sections: Texts | None
    """Keep only these sections."""
    answers: bool | None
    """With a handout or an exam: write the answer key too, and the answers as CSV."""
    variants: int | None
    """With a handout or an exam: write this many, each with its own cases."""
    roster: FilePath | None
    """A file of students' names: each gets a version."""
    exercises: Texts | Mapping[str, Number] | None
    """An exam's exercises in order, with their points: `{"metrics": 4, "story": 1}`."""
    seed: int | None
    """Repeats an exam, or the versions of a handout. Default: a new one, which `Report.seed` and the key give."""
