"""Which columns are models: those that the options name, or the only set that is plausible."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from evalreport.errors import Candidate, InputError, Question
from evalreport.inputs import names
from evalreport.inputs.columns import pairs
from evalreport.inputs.columns.layouts import IN_ONE_CELL, OF_CHOSEN_COLUMNS, SELF_EVIDENT, Context, propose, unused
from evalreport.inputs.columns.outputs import Answers, ClassScores, Output, Score
from evalreport.inputs.columns.profile import Column, Profile, is_within_unit
from evalreport.inputs.labels import is_fraction, natural_labels
from evalreport.inputs.levels import Levels, are_one_to_one
from evalreport.inputs.names import Role
from evalreport.inputs.table import of_frame
from evalreport.predictions import MAX_MODELS
from evalreport.settings import Settings

_TRUE = (Role.TRUTH, Role.LOOSE_TRUTH)
_LIKELY = (Role.LOOSE_OUTPUT, Role.MODEL, Role.VERSION)
_MOST_LOOKED_AT = 2 * MAX_MODELS  # of the columns whose names say nothing
_FEW = 3  # more columns that look like predictions, under names that say nothing, are features


def given_models(context: Context, settings: Settings) -> list[Output]:
    """Those that the options name and that this table has, in the options' order."""
    profile, table = context.profile, context.profile.table
    if settings.confidence and len(settings.confidence) != len(settings.predicted):
        raise InputError("input.unpaired_confidence")
    found: list[Output] = []
    for at, name in enumerate(settings.predicted):
        if table.find(name) is not None:
            said = context.answers(column := profile.named(name, "--predicted"))
            others = said.labels.shown.keys() - context.vocabulary.classes.keys()
            if column.has_fractions and any(map(is_fraction, others)):
                raise InputError("input.not_labels", file=table.name, column=said.name)
            sure = profile.named(settings.confidence[at], "--confidence") if settings.confidence else None
            said = pairs.with_confidence(said, sure) if sure else said
            is_score = sure and sure.header in settings.score and len(context.vocabulary.classes) <= 2
            found.append(replace(said, name=said.columns[0]) if is_score else said)
    order = [table.column(name, "--score") for name in (*settings.score, *settings.predicted) if table.find(name)]
    columns = unused(map(profile.columns.__getitem__, dict.fromkeys(order)), found)
    scored = propose((*SELF_EVIDENT, *OF_CHOSEN_COLUMNS), columns, context)
    # A text pipeline's frame is one model, although it comes as two columns.
    found += _with_confidences(scored, [], context) if any(map(names.is_answer, order)) else scored
    found.sort(key=lambda output: min(order.index(header) for header in output.columns if header in order))
    return [_in_true_labels(output, context, settings) for output in found]


def find_models(context: Context, free: Sequence[Column], settings: Settings) -> list[Output]:
    table, truth, size = context.profile.table, context.truth, len(context.vocabulary.classes)
    found = propose(SELF_EVIDENT, free, context)
    found += propose(OF_CHOSEN_COLUMNS, _chosen(unused(free, found), found, context), context)
    rest = [c for at, c in enumerate(unused(free, found)) if at < _MOST_LOOKED_AT or c.role is not Role.PLAIN]
    spare = [column for column in rest if _may_answer(column, context) and not _is_copy(column, truth)]
    found = _without_marks(found, spare, truth, context) if truth else found
    has_sets = any(isinstance(output, ClassScores) for output in found)
    found = _with_confidences(found, [] if has_sets else unused(spare, found), context)
    found, read = [output for output in found if not _adds_nothing(output, found, context)], found
    labelled = [column for column in spare if context.holds_classes(column)]
    if size > 2 and not settings.positive and (labelled or not all(isinstance(one, Score) for one in found)):
        read = [one for one in read if not isinstance(one, Score)]  # of many classes, one score says little
        found = [one for one in found if one in read]
    found = _without_decisions(found, context)
    if unfit := _unfit(found, free, context):
        found = [one for one in found if one not in unfit]
        read = [one for one in read if not any(one.columns == other.columns for other in unfit)]
    shares = [column for column in rest if column.is_bounded and column.has_fractions and _varies(column)]
    if not (found or shares) and len(labelled) == 1 and names.is_answer(labelled[0].header):
        found = read = [context.answers(labelled[0])]
    if not found or _is_doubtful(found, unused(rest, read), context):
        raise _which_models(free, context)
    # What could as well be a model as a feature is left out, but never in silence.
    alike = [c for c in unused([*labelled, *shares], read) if names.owner(c.header)]  # a `label` is a tool's decision
    named = [c for c in unused(free, read) if c.role is Role.OUTPUT or (c.role in _LIKELY and _varies(c))]
    if passed := dict.fromkeys([*named, *(alike if len(alike) <= _FEW else ())]):
        table.note("passed_over", columns=[column.header for column in passed])
    found.sort(key=lambda output: min(map(table.columns.index, output.columns)))
    return [_in_true_labels(output, context, settings) for output in found]


def _chosen(columns: Sequence[Column], sets: Sequence[Output], context: Context) -> list[Column]:
    """Those with a usual name; those with a likely one, unless they could be features; or all that the file holds."""
    usual = [
        column for column in columns if column.role in (Role.OUTPUT, Role.ANSWER) and _may_be_model(column, context)
    ]
    scores = [c.header for c in usual if c.has_fractions or not (names.is_answer(c.header) or context.holds_classes(c))]
    scores += [output.name for output in sets]
    named = [column for column in columns if column.role in _LIKELY and _varies(column)]
    likely = [column for column in named if column.is_bounded or context.holds_classes(column)]
    raw = [column for column in named if column not in likely and column.numbers is not None]
    if named and _has_features((c for c in columns if c.role not in (Role.OUTPUT, *_LIKELY)), context):
        # A model that is just `score` or `prediction` has no rival to be told from. `new` may mark new customers.
        has_labels = any(not names.owner(column.header) for column in usual)
        likely = [c for c in likely if c.has_fractions or not (has_labels or c.role is Role.VERSION)]
        likely = likely if all(map(names.owner, scores)) else []
    elif not likely and not scores:
        likely, raw = raw, []
    if raw and not scores:  # a model's raw score, a mistyped probability or a feature
        raise _which_models(columns, context)
    if usual or sets or any(column.role is not Role.VERSION for column in likely):
        return [column for column in columns if column in usual or column in likely]
    rest = [column for column in columns if column.has_fractions or column.role not in _TRUE]
    rest = [column for column in rest if _varies(column)] or rest
    flags = [column for column in rest if not column.has_fractions and column not in likely]
    return rest if all(column.is_bounded for column in rest) and len(flags) in (0, len(rest)) else likely


def _varies(column: Column) -> bool:
    cells = column.table.head[column.header]
    return cells.n_unique() > 1 or (len(cells) < column.table.height and len(column.labels) > 1)


def _may_be_model(column: Column, context: Context) -> bool:
    """Free text is none, unless some of it is a class. A list that nobody asked for is tried on the first rows."""
    if column.numbers is not None or context.known_share(column):
        return column.role is Role.OUTPUT
    if not column.is_nested:
        return column.role is Role.OUTPUT and len(column.labels) == len(context.vocabulary.classes) > 1
    first = Profile(of_frame(column.table.name, column.table.sample(column.header).to_frame(column.header)))
    try:
        found = propose(IN_ONE_CELL, [*first.columns.values()], Context(first, context.vocabulary))
    except InputError:
        return False
    return column.role is Role.OUTPUT or (not isinstance(found[0], Score) and not _is_foreign(found[0], context))


def _is_foreign(output: Output, context: Context) -> bool:
    vocabulary = context.vocabulary
    return not isinstance(output, Score) and len(vocabulary.classes) > 1 and vocabulary.are_foreign(output.shown)


def _may_answer(column: Column, context: Context) -> bool:
    if column.role in (Role.TRUTH, Role.MARK) or column.first is None:
        return False
    is_named = names.is_answer(column.header)
    return context.holds_classes(column) or (is_named and len(column.labels) == len(context.vocabulary.classes))


def _is_copy(column: Column, truth: Levels | None) -> bool:
    return bool(truth and column.first and are_one_to_one(column.first.codes, truth.codes[: len(column.first.codes)]))


def _has_features(columns: Iterable[Column], context: Context) -> bool:
    """Whether some column holds numbers, other than the classes."""
    numeric = (c for c in columns if c.role not in _TRUE and c.numbers is not None and _varies(c))
    return any(at == MAX_MODELS or not context.holds_classes(column) for at, column in enumerate(numeric))


def _without_marks(found: list[Output], spare: Sequence[Column], truth: Levels, context: Context) -> list[Output]:
    """Of two classes, a column of right and wrong would pass for the answers too, so the name must say which it is."""
    for marks in [output for output in found if len(context.profile.columns[output.columns[0]].labels) == 2]:
        plain = [column for column in spare if names.is_answer(column.header) or len(truth.shown) > 2]
        answers = [*(one for one in found if isinstance(one, Answers)), *map(context.answers, plain)]
        if said := pairs.marked(context.profile.columns[marks.columns[0]], answers, truth):
            context.profile.table.note("marks", marks=marks.name, answers=said.name)
            found = [*(one for one in found if one not in (marks, said)), said]
    return found


def _with_confidences(found: Sequence[Output], spare: Sequence[Column], context: Context) -> list[Output]:
    """Each score that is the confidence in a label joins it: its own model's, and never a rival's."""
    outputs, size = list(found), len(context.vocabulary.classes)
    for score in (output for output in found if isinstance(output, Score)):
        own = names.owner(score.name)
        is_likely = names.is_confidence(score.name) or pairs.is_high(score.values, size)
        said = [one for one in outputs if isinstance(one, Answers) and one.confidence is None]
        said += map(context.answers, islice(unused(spare, outputs), MAX_MODELS if is_likely else 0))
        said = [one for one in said if not (own and names.are_named_apart(one.name, score.name))]
        sure = [one for one in said if names.is_answer(one.name) or (own and names.owner(one.name) == own)]
        sure.sort(key=lambda one: (_is_foreign(one, context), len(own ^ names.owner(one.name))))
        for answers in sure[:1] or [one for one in said if is_likely and one not in found]:
            if pairs.is_confidence_in(score, answers, context, is_sure=bool(sure)):
                joined = pairs.with_confidence(answers, context.profile.columns[score.name])
                outputs = [one for one in outputs if one not in (score, answers)]
                outputs.append(joined if size > 2 else replace(joined, name=score.name))
    return outputs


def _adds_nothing(output: Output, found: Sequence[Output], context: Context) -> bool:
    """Beside a model's probabilities: their logits, the same without names, or the largest of them."""
    sets = [one for one in found if isinstance(one, ClassScores) and one is not output and not one.is_raw]
    if isinstance(output, ClassScores):
        is_named = not all(_is_foreign(one, context) for one in sets)
        return bool(sets) if output.is_raw else is_named and _is_foreign(output, context)
    if isinstance(output, Answers):
        return output.confidence is not None and any(pairs.are_decisions(output, one, context) for one in sets)
    ours, own = output.values[:1000], names.owner(output.name)
    if not is_within_unit(ours):
        others = (one.values[:1000] for one in found if isinstance(one, Score) and names.owner(one.name) == own)
        return any(is_within_unit(one) and np.all(np.diff(one[np.lexsort((one, ours))]) >= 0) for one in others)
    theirs = [[part[:1000] for part in one.values.values()] for one in sets if own <= names.owner(one.columns[0])]
    return any(np.allclose(ours, part, 0, 0.0051, True) for parts in theirs for part in (*parts, np.max(parts, axis=0)))


def _without_decisions(found: Sequence[Output], context: Context) -> list[Output]:
    """A model's own decisions are no second model, also in other words than the truth's. Other labels are."""
    models = list(found)
    for said in (one for one in found if isinstance(one, Answers) and one.confidence is None):
        own, is_named = names.owner(said.name), names.is_answer(said.name)
        others = [one for one in models if one is not said and (is_named or names.owner(one.name) == own)]
        others.sort(key=lambda one: names.owner(one.name) != own)
        if model := next((one for one in others if pairs.are_decisions(said, one, context)), None):
            decided = model if isinstance(model, Answers) else replace(model, decisions=said)
            if isinstance(decided, ClassScores) and _is_foreign(decided, context) and not _is_foreign(said, context):
                decided = pairs.named_by_decisions(decided, said)
                if _is_foreign(decided, context) and len(decided.columns) == 1:
                    continue  # a list of something else
            models = [decided if one is model else one for one in models if one is not said]
    return models


def _unfit(found: Sequence[Output], free: Sequence[Column], context: Context) -> list[Output]:
    """Beside better models: a list of other things; and `spam_prob` beside `spam`, where the truth is `toxic`."""
    lists = (one for one in found if not isinstance(one, Score) and context.profile.columns[one.columns[0]].is_nested)
    unfit: list[Output] = [one for one in lists if _is_foreign(one, context) or _is_wider(one, context)]
    if (own := names.owner(context.truth_column)) and any(names.owner(one.name) == own for one in found):
        others = {word for c in unused(free, found) if c.role is Role.PLAIN for word in names.owner(c.header)}
        unfit += [one for one in found if (theirs := names.owner(one.name)) and not theirs & own and theirs <= others]
    return unfit if len(unfit) < len(found) else []


def _is_wider(output: Output, context: Context) -> bool:
    """Whether it has positions beyond the classes, or one that is never filled."""
    parts = output.values.values() if isinstance(output, ClassScores) else ()
    return len(parts) > max(2, len(context.vocabulary.classes)) or any(np.isnan(part).all() for part in parts)


def _is_doubtful(found: Sequence[Output], others: Sequence[Column], context: Context) -> bool:
    """Among features, a bare `score` that is no probability and gives none of the predictions may be one more."""
    bare = (one for one in found if isinstance(one, Score) and not one.decisions and not names.owner(one.name))
    raw = [one for one in bare if not context.profile.columns[one.name].is_bounded and not names.is_logit(one.name)]
    return bool(raw) and len(found) > 1 and _has_features(others, context)


def _which_models(columns: Sequence[Column], context: Context) -> InputError:
    size, table, candidates = len(context.vocabulary.classes), context.profile.table, list[Candidate]()
    answers = [column for column in columns if column.role is not Role.TRUTH and _may_answer(column, context)]
    for column in columns:
        if column in answers or (column.numbers is None and names.is_answer(column.header) and not column.is_nested):
            candidates.append(column.candidate(predicted=[column.header]))
        elif column.is_nested and column.role is Role.OUTPUT:
            candidates.append(column.candidate(score=[column.header]))
        elif column.numbers is not None and _varies(column) and (size <= 2 or column.is_bounded):
            # Given as a score, the confidence in a label would make a plausible and wrong report.
            is_high = column.has_fractions and pairs.is_high(column.numbers, size)
            for said in [one for one in answers if is_high and names.is_answer(one.header)][:1]:
                candidates.append(column.candidate(predicted=[said.header], confidence=[column.header]))
            candidates.append(column.candidate(score=[column.header]))
    if not candidates:
        return InputError("input.no_scores", file=table.name, columns=table.columns)
    return Question("input.which_models", "score", candidates, file=table.name)


def _in_true_labels(output: Output, context: Context, settings: Settings) -> Output:
    """Where a model's labels are not the truth's, only the user knows which is which."""
    vocabulary, table = context.vocabulary, context.profile.table
    if isinstance(output, Score) or not _is_foreign(output, context):
        return output
    shown = output.shown
    about = {"file": table.name, "column": output.columns[-1], "last": len(shown) - 1}
    if isinstance(output, ClassScores):
        key = "input.unnamed_classes" if len(output.columns) > 1 else "input.unnamed_positions"
        raise vocabulary.question(key, [*shown.values()], columns=output.columns, **about)
    if settings.positive and shown.keys() <= {"0", "1"} - vocabulary.classes.keys() and output.confidence is None:
        return Score(output.name, output.columns, table.numbers(output.name).astype(float), is_labels=True)
    raise vocabulary.question("input.other_labels", natural_labels(shown), **about)
