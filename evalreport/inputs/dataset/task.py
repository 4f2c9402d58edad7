"""The classes of a report, and each model's scores for them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.columns.class_columns import is_within_unit
from evalreport.inputs.columns.outputs import Answers, ClassScores, Score
from evalreport.inputs.commands import command
from evalreport.inputs.dataset.entries import Entry, lower_is_positive
from evalreport.inputs.dataset.matching import Part
from evalreport.inputs.dataset.scoring import binary_model, multiclass_model
from evalreport.inputs.dataset.truth import stray_question
from evalreport.inputs.labels import (
    Classes,
    class_of,
    is_fraction,
    is_number,
    is_yes_or_no,
    positive_class,
    stray_labels,
)
from evalreport.inputs.levels import Levels, natural_order
from evalreport.inputs.questions import together
from evalreport.predictions import MAX_CLASSES, Array, Design, Flags, Model, UnknownAnswers
from evalreport.settings import Settings

NO_ANSWER = "?"  # the class that a missing answer stands for, among many; no true label can be spelt so
_BARELY = 0.501  # the confidence of a wrong answer that states none


@dataclass(frozen=True, eq=False)
class TaskData:
    """The truth and the models, for each case, before incomplete ones are dropped."""

    truth: Array
    classes: tuple[str, ...]
    models: tuple[Model, ...]
    strays: dict[str, Levels]  # by model: its answers that are no class

    def unknown_answers(self, rows: Flags, design: Design) -> tuple[UnknownAnswers, ...]:
        found = []
        for model, said in self.strays.items():
            counts = dict(
                zip(
                    said.shown.values(),
                    np.bincount(said.codes[rows] + 1, minlength=len(said.shown) + 1)[1:],
                    strict=True,
                )
            )
            labels = [label for label in sorted(counts, key=lambda label: -counts[label]) if counts[label]]
            if labels:
                cases = design.count(rows & (said.codes >= 0))
                found.append(UnknownAnswers(model, cases, tuple(label for label in labels if label != NO_ANSWER)))
        return tuple(found)


def ask_for_positive(truth: Levels, file: str, settings: Settings) -> None:
    """For when the scores are not known yet."""
    if len(truth.shown) == 2:
        positive_class(truth.shown, settings.positive, [], file)


def build_task(
    truth: Levels, column: str, entries: Sequence[Entry], parts: Sequence[Part], settings: Settings
) -> TaskData:
    table = parts[0].table
    own = [parts[entry.part] for entry in entries]
    if settings.missing == "wrong":
        entries = [_with_every_answer(entry) for entry in entries]
    known = _known_classes(truth, entries)
    strays = {
        entry.name: said
        for entry, part in zip(entries, own, strict=True)
        if (said := _stray_answers(entry, part, known, truth, settings))
    }
    said_too = {key: text for said in strays.values() for key, text in said.shown.items()}
    classes = known if _is_binary(known, said_too, settings) else _in_order(said_too | dict(known))
    if len(classes) > MAX_CLASSES:
        raise InputError("input.too_many_classes", file=table.name, column=column, limit=MAX_CLASSES)
    lower = lower_is_positive(entries, settings)
    if len(classes) > 2 and settings.positive is None:
        _refuse_other_truths(table.name, column, truth, entries, settings)
        models = [
            multiclass_model(part.table, entry.output, entry.name, classes, [*truth.shown])
            for part, entry in zip(own, entries, strict=True)
        ]
        models = [
            _with_no_answer(_by_case(m, part), strays.get(m.name), classes) for m, part in zip(models, own, strict=True)
        ]
        codes = truth.recoded([*classes]).astype(np.int32)
        return TaskData(codes, tuple(classes.values()), tuple(models), strays)
    named = [entry.output.named_for if isinstance(entry.output, Score) else None for entry in entries]
    if settings.positive and class_of(settings.positive, classes) is None:  # it may be one that is only predicted
        classes = _in_order(said_too | dict(classes))
    positive = positive_class(classes, settings.positive, [] if any(lower) else named, table.name)
    classes = {**classes, positive: classes.get(positive, positive)}
    others = [shown for key, shown in classes.items() if key != positive]
    is_positive = truth.codes == [*truth.shown, positive].index(positive)
    models = [
        _by_case(binary_model(part.table, entry.output, entry.name, classes, positive, is_lower=is_lower), part)
        for part, entry, is_lower in zip(own, entries, lower, strict=True)
    ]
    if len(classes) > 2:
        # Against the rest, any other answer is a no; but none at all is still an error.
        strays = {
            name: said.renamed(lambda text: (text, text) if text == NO_ANSWER else None)
            for name, said in strays.items()
        }
        table.note("rest", is_correction=False, labels=others)
    models = [_as_errors(model, strays[model.name], is_positive) if model.name in strays else model for model in models]
    if any(said.shown for said in strays.values()):
        table.note("unknown_answers")
    return TaskData(is_positive, (others[0] if len(others) == 1 else "", classes[positive]), tuple(models), strays)


def _in_order(shown: Classes) -> Classes:
    return {key: shown[key] for key in natural_order(shown)}


def _known_classes(truth: Levels, entries: Sequence[Entry]) -> Classes:
    """Those that are true or given a probability. Where only one is, the models name the other."""
    shown: dict[str, str] = {}
    for entry in entries:
        shown |= entry.output.shown if isinstance(entry.output, ClassScores) else {}
    shown |= truth.shown
    if len(shown) == 1:
        for said in (entry.output.labels.shown for entry in entries if isinstance(entry.output, Answers)):
            fitting = [key for key in said if key != NO_ANSWER and (class_of(key, shown) or not is_yes_or_no(shown))]
            shown = {key: said[key] for key in fitting} | shown
    return _in_order(shown)


def _is_binary(known: Classes, said: Classes, settings: Settings) -> bool:
    """A model that answers 2 among 0 and 1, or fox among cats and dogs, may know a class that these cases lack."""
    may_be_classes = [key for key in said if not names.is_no_class(key) and (key.isdigit() or not is_yes_or_no(known))]
    return len(known) <= 2 and (settings.positive is not None or not may_be_classes)


def _with_every_answer(entry: Entry) -> Entry:
    output = entry.output
    if not isinstance(output, Answers):
        return entry
    labels = output.labels
    codes = np.where(labels.codes < 0, len(labels.shown), labels.codes.astype(np.int16))
    confidence = None if output.confidence is None else np.where(labels.codes < 0, 0, output.confidence)
    labels = Levels({**labels.shown, NO_ANSWER: NO_ANSWER}, codes)
    return replace(entry, output=replace(output, labels=labels, confidence=confidence))


def _stray_answers(entry: Entry, part: Part, known: Classes, truth: Levels, settings: Settings) -> Levels | None:
    """For each case. Rows that `--ignore` leaves out bring no class in."""
    if not isinstance(entry.output, Answers):
        return None
    labels = entry.output.labels
    codes = part.take(labels.codes, len(labels.shown) - 1 if NO_ANSWER in labels.shown else -1)
    if labels.shown.keys() <= known.keys():
        return None
    seen = set(np.unique(codes[truth.codes >= 0] if settings.ignore or settings.missing else codes).tolist())
    shown = {key: text for code, (key, text) in enumerate(labels.shown.items()) if key not in known and code in seen}
    return Levels(shown, Levels(labels.shown, codes).recoded([*shown])) if shown else None


def _refuse_other_truths(file: str, column: str, truth: Levels, entries: Sequence[Entry], settings: Settings) -> None:
    """Before a truth is taken for many classes: it may be two and a stray label, or a quantity."""
    outputs = [entry.output for entry in entries]
    named = {key for one in outputs if isinstance(one, ClassScores) for key in one.shown}
    named |= {key for one in outputs if isinstance(one, Answers) for key in one.labels.shown}
    has_answers = any(isinstance(one, Answers) for one in outputs)
    is_bounded = all(is_within_unit(one.values) for one in outputs if isinstance(one, Score))
    strays = [key for key in truth.shown if names.is_placeholder(key)] or stray_labels(truth.shown)
    strays = [key for key in strays if key not in named]
    # A class that a model never answers, or a third one beside raw estimates, is more likely real.
    if strays and (
        all(names.is_placeholder(key) or is_fraction(key) for key in strays) or (is_bounded and not has_answers)
    ):
        raise stray_question(file, column, truth, strays)
    if strays and all(map(names.is_no_class, strays)) and all(isinstance(one, Answers) for one in outputs):
        flags = command("--predicted", [one.columns[-1] for one in outputs])
        if not settings.predicted:
            kept = InputError("input.maybe_class", command=flags)
            raise together([stray_question(file, column, truth, strays), kept])
    has_estimates = any(isinstance(one, Score) for one in outputs)
    if all(map(is_number, truth.shown)) and has_estimates and (not is_bounded or any(map(is_fraction, truth.shown))):
        raise InputError("input.regression", file=file, column=column)


def _by_case(model: Model, part: Part) -> Model:
    """A case that the model lacks borrows its last row, and is then dropped or counted as wrong."""
    return model if part.rows is None else model.of_cases(part.rows)


def _with_no_answer(model: Model, said: Levels | None, classes: Classes) -> Model:
    if said is None or NO_ANSWER not in said.shown:
        return model
    is_silent = said.recoded([NO_ANSWER]) == 0
    confidence = None if model.confidence is None else np.where(is_silent, 0, model.confidence)
    return replace(model, scores=np.where(is_silent, [*classes].index(NO_ANSWER), model.scores), confidence=confidence)


def _as_errors(model: Model, said: Levels, is_positive: Flags) -> Model:
    """An answer that is no class is a miss on a positive case, and a false alarm on a negative one."""
    sure = (
        1.0 if model.is_labels else np.maximum(_BARELY, np.where(said.recoded([NO_ANSWER]) == 0, 0, 1 - model.scores))
    )
    return replace(model, scores=np.where(said.codes >= 0, np.where(is_positive, 1 - sure, sure), model.scores))
