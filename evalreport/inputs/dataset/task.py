"""The classes of a report, and each model's scores for them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from evalreport.errors import Candidate, InputError, Question
from evalreport.inputs.columns.outputs import Answers, ClassScores, Output, Score
from evalreport.inputs.columns.profile import is_within_unit
from evalreport.inputs.dataset.entries import Entry, lower_is_positive
from evalreport.inputs.dataset.matching import Part
from evalreport.inputs.dataset.scoring import binary_model, multiclass_model, own_threshold
from evalreport.inputs.labels import (
    Classes,
    class_of,
    is_fraction,
    is_no_class,
    is_number,
    is_placeholder,
    is_yes_or_no,
    natural_labels,
    stray_labels,
)
from evalreport.inputs.levels import Levels, natural_order
from evalreport.predictions import MAX_CLASSES, Array, Flags, Model
from evalreport.settings import Settings
from evalreport.settings.spelling import as_flags

_BARELY = 0.501  # the confidence of a wrong answer that states none
_QUOTED = 3  # of a model's answers that are no class, in the terminal


@dataclass(frozen=True, eq=False)
class TaskData:
    """The truth and the models, for each case, before incomplete ones are dropped."""

    truth: Array
    classes: tuple[str, ...]
    models: tuple[Model, ...]
    invalid: dict[str, Flags]  # by model: the cases for which it gives no valid answer


def build_task(
    truth: Levels, column: str, entries: Sequence[Entry], parts: Sequence[Part], settings: Settings
) -> TaskData:
    table, outputs = parts[0].table, [entry.output for entry in entries]
    classes, lower = _classes(truth, entries, parts, settings), lower_is_positive(entries, settings)
    if len(classes) > MAX_CLASSES:
        raise InputError("input.too_many_classes", file=table.name, column=column, limit=MAX_CLASSES)
    positive = None
    if len(classes) > 2 and settings.positive is None:
        _ask_about_other_truths(table.name, column, truth, outputs, settings)
    else:
        named = {output.named_for if isinstance(output, Score) else None for output in outputs}
        positive = _positive(classes, None if any(lower) or len(named) > 1 else named.pop(), table.name, settings)
        classes = {**classes, positive: classes.get(positive, positive)}
    codes = truth.recoded([*classes]).astype(np.int32) if positive is None else truth.recoded([positive]) == 0
    models, invalid = [], {}
    for entry, is_lower in zip(entries, lower, strict=True):
        part, output = parts[entry.part], entry.output
        if positive is not None:
            model = binary_model(part.table, output, entry.name, classes, positive, is_lower=is_lower)
            _note_own_threshold(model, output, positive, part, is_alone=len(entries) == 1)
        else:
            assert not isinstance(output, Score)
            model = multiclass_model(part.table, output, entry.name, classes, [*truth.shown])
        # A case that the model lacks borrows its last row, and is then dropped or counted as wrong.
        model = model if part.rows is None else model.of_cases(part.rows)
        if isinstance(output, Answers):
            invalid[entry.name], is_silent = _invalid(entry.name, output.labels, part, classes)
            model = _as_errors(model, invalid[entry.name], is_silent, codes, None if positive else len(classes))
            model = replace(model, invalid=invalid[entry.name])
        models.append(model)
    if positive is None:
        return TaskData(codes, tuple(classes.values()), tuple(models), invalid)
    others = [shown for key, shown in classes.items() if key != positive]
    if len(others) > 1:
        table.note("rest", labels=others)
    return TaskData(codes, (others[0] if len(others) == 1 else "", classes[positive]), tuple(models), invalid)


def _classes(truth: Levels, entries: Sequence[Entry], parts: Sequence[Part], settings: Settings) -> Classes:
    """Those that are true or have a probability. An answer that is neither may be free text, and is no class.

    But a small number among numbers is one that these cases lack; and so is the opposite of a truth's only class.
    """
    shown: dict[str, str] = {}
    for output in (entry.output for entry in entries):
        shown |= output.shown if isinstance(output, ClassScores) else {}
    shown |= truth.shown
    said: dict[str, str] = {}
    for entry in entries:
        if isinstance(entry.output, Answers) and not (labels := entry.output.labels).shown.keys() <= shown.keys():
            counts = Levels(labels.shown, parts[entry.part].take(labels.codes)[truth.codes >= 0]).counts()
            said |= {key: text for (key, text), count in zip(labels.shown.items(), counts, strict=True) if count}
    others = [key for key in said if key not in shown and not is_no_class(key)]
    if len(shown) == 1 and is_yes_or_no(shown):
        others = [key for key in others if class_of(key, shown)]
    elif len(shown) > 1 or len(others) > 1 or any(len(key.split()) > 2 for key in others):
        are_codes = all(map(str.isdigit, shown)) and (len(shown) > 2 or not settings.positive)
        asked = class_of(settings.positive or "", others)
        others = [key for key in others if key == asked or (are_codes and re.fullmatch(r"\d{1,3}", key))]
    shown = {key: said[key] for key in others} | shown
    return {key: shown[key] for key in natural_order(shown)}


def _positive(classes: Classes, named_for: str | None, file: str, settings: Settings) -> str:
    """Never by alphabet, frequency or the better AUC."""
    if settings.positive is not None:
        if wanted := class_of(settings.positive, classes):
            return wanted
        raise InputError(
            "input.unknown_class", flag="--positive", value=settings.positive, labels=natural_labels(classes)
        )
    if positive := (class_of("1", classes) if is_yes_or_no(classes) else named_for):
        return positive
    raise Question("input.ambiguous_positive", "positive", _as_positive(classes), file=file)


def _as_positive(classes: Classes) -> list[Candidate]:
    return [Candidate(label, (), {"positive": label}) for label in natural_labels(classes)]


def _ask_about_other_truths(
    file: str, column: str, truth: Levels, outputs: Sequence[Output], settings: Settings
) -> None:
    """Before a truth is taken for many classes: it may be two and a stray label, or a quantity."""
    named = {key for one in outputs if not isinstance(one, Score) for key in one.shown}
    answers = [one.columns[-1] for one in outputs if isinstance(one, Answers)]
    scores = [one for one in outputs if isinstance(one, Score)]
    is_bounded = all(is_within_unit(one.values) for one in scores)
    strays = [key for key in [*filter(is_placeholder, truth.shown)] or stray_labels(truth.shown) if key not in named]
    # A class that a model never answers, or a third one beside raw estimates, is more likely real.
    is_stray = all(is_placeholder(key) or is_fraction(key) for key in strays) or (is_bounded and not answers)
    may_be_class = len(answers) == len(outputs) and all(map(is_no_class, strays)) and not settings.predicted
    if strays and (is_stray or may_be_class):
        labels, count = [truth.shown[key] for key in strays], int(np.count_nonzero(truth.recoded(strays) >= 0))
        candidates = [Candidate(", ".join(labels), (), {"ignore": [*settings.ignore, *labels]})]
        if not is_stray:
            candidates.append(Candidate(", ".join(answers), (), {"predicted": answers}))
        key = "input.stray_labels" if is_stray else "input.maybe_stray"
        raise Question(key, "ignore", candidates, file=file, column=column, labels=labels, count=count)
    if scores and all(map(is_number, truth.shown)) and (not is_bounded or any(map(is_fraction, truth.shown))):
        raise InputError("input.regression", file=file, column=column)
    if scores:
        about = {"file": file, "column": scores[0].name, "count": len(truth.shown)}
        raise Question("input.one_score_many_classes", "positive", _as_positive(truth.shown), **about)


def _note_own_threshold(model: Model, output: Output, positive: str, part: Part, *, is_alone: bool) -> None:
    if isinstance(output, Answers) or not output.decisions or model.lower_is_positive:
        return
    labels = output.decisions.labels
    rows = (labels.codes >= 0) & ~np.isnan(model.scores)
    is_flagged = labels.recoded([positive])[rows] == 0
    is_telling = part.model is None and is_flagged.any() and not is_flagged.all() and is_within_unit(model.scores)
    if is_telling and (threshold := own_threshold(model.scores[rows], is_flagged, 0.5)) is not None:
        flags = as_flags({"at": threshold if is_alone else f"{model.name}={threshold}"})
        part.table.note("own_threshold", decisions=output.decisions.name, command=flags)


def _invalid(name: str, labels: Levels, part: Part, classes: Classes) -> tuple[Flags, Flags]:
    """The cases with no valid answer, and those among them with none at all."""
    own = part.take(labels.codes)  # in long format, the column has other models' answers too
    sizes = np.bincount(own[own >= 0], minlength=len(labels.shown)).tolist()
    counts = {key: size for key, size in zip(labels.shown, sizes, strict=True) if size}
    if others := sorted(sorted(counts.keys() - classes.keys()), key=lambda key: -counts[key])[:_QUOTED]:
        part.table.note("invalid", name=name, labels=[labels.shown[key][:60] for key in others])
    return part.take(labels.recoded([*classes])) < 0, own < 0


def _as_errors(model: Model, is_invalid: Flags, is_silent: Flags, truth: Array, none: int | None) -> Model:
    """Among many classes it is the answer `none`. Of two, it is a miss or a false alarm."""
    if not is_invalid.any():
        return model
    if none is not None:
        confidence = None if model.confidence is None else np.where(is_silent, 0, model.confidence)
        return replace(model, scores=np.where(is_invalid, none, model.scores), confidence=confidence)
    sure = 1.0 if model.is_labels else np.maximum(_BARELY, np.where(is_silent, 0, 1 - model.scores))
    return replace(model, scores=np.where(is_invalid, np.where(truth, 1 - sure, sure), model.scores))
