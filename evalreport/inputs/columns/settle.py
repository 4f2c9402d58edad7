"""One reading of some tables, or a question. After this, nothing looks at a column's name."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.columns.classes import case_twins, read_truth
from evalreport.inputs.columns.layouts import Context
from evalreport.inputs.columns.models import find_models, given_models
from evalreport.inputs.columns.outputs import Answers, Output
from evalreport.inputs.columns.profile import Column, Profile
from evalreport.inputs.columns.rows import ask_about_rows
from evalreport.inputs.columns.submission import as_submission
from evalreport.inputs.columns.truth import find_truth, seeming_predictions
from evalreport.inputs.columns.vocabulary import Vocabulary
from evalreport.inputs.labels import as_labels, canonical, class_of
from evalreport.inputs.levels import Levels, are_one_to_one, levels_of
from evalreport.inputs.names import Role
from evalreport.inputs.options import group_terms, named_columns
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_CLASSES
from evalreport.settings import Settings
from evalreport.settings.values import renamed_labels


@dataclass(frozen=True, eq=False)
class Reading:
    """What one table's columns are."""

    profile: Profile
    truth_column: str | None
    truth: Levels | None
    outputs: Sequence[Output]
    taken: Collection[str]  # the columns that play a part

    @property
    def table(self) -> Table:
        return self.profile.table

    def having(self, *roles: Role) -> list[str]:
        return [column.header for column in self.profile.columns.values() if column.role in roles]

    @property
    def echoes(self) -> set[str]:
        """Other models' outputs, and columns that were worked out from the truth. `new` may mark new customers."""
        models = [self.profile.columns[header] for header in self.having(Role.MODEL, Role.VERSION)]
        scores = (c.header for c in models if c.is_bounded and (c.role is Role.MODEL or c.has_fractions))
        return {*self.having(Role.OUTPUT, Role.MARK), *scores}


def settle(profiles: Sequence[Profile], labels: Profile | None, settings: Settings) -> tuple[list[Reading], Settings]:
    """A reading of each table, that of `labels` last; and the settings, with what was inferred on the way."""
    settings = as_submission(profiles, labels, settings) if labels else settings
    everything = [*profiles, labels] if labels else profiles
    taken = {profile: taken_columns(profile, settings) for profile in everything}
    for profile in everything:
        ask_about_rows(profile, taken[profile], settings)
    said = [column for profile in profiles for column in seeming_predictions(profile, taken[profile], settings)]
    columns = _truth_columns([labels] if labels else profiles, taken, said, settings)
    truths = {}
    for profile, column in columns.items():
        truths[profile], settings = read_truth(column, profile, said, settings)
        taken[profile].add(column.header)
        if not settings.map and (numbering := _spark_numbering(profile, column, truths[profile], said)):
            settings = replace(settings, map=numbering)
    classes = {key: text for truth in truths.values() for key, text in truth.shown.items()}
    if not classes:
        raise InputError("input.no_complete_rows", file=next(iter(columns)).table.name)
    for flag, wanted in (("--score", settings.score), ("--predicted", settings.predicted)):
        for name in wanted:
            next((one for one in profiles if one.table.find(name) is not None), profiles[0]).named(name, flag)
    vocabulary = _vocabulary(classes, settings)
    readings = []
    for profile in everything:
        truth, header = (truths[profile], columns[profile].header) if profile in truths else (None, None)
        context = Context(profile, vocabulary, truth, header or "")
        outputs = [] if profile is labels else _outputs(context, taken[profile], settings)
        used = taken[profile].union(*(output.columns for output in outputs))
        readings.append(Reading(profile, header, truth, outputs, used))
    return readings, settings


def taken_columns(profile: Profile, settings: Settings) -> set[str]:
    """Features, and what is banded or crossed, are no models. A score can still be banded."""
    find = profile.table.find
    described = [*settings.feature, *(name for written in settings.group for name, _ in group_terms(written, find))]
    columns = (profile.columns[header] for header in map(find, described) if header)
    others = (column.header for column in columns if column.role not in (Role.OUTPUT, Role.TRUTH))
    return {*filter(None, map(find, named_columns(settings))), *others}


def _truth_columns(
    profiles: Sequence[Profile], taken: Mapping[Profile, set[str]], said: Sequence[Column], settings: Settings
) -> dict[Profile, Column]:
    """Only an id can tie a table without the truth to one that has it."""
    found = {}
    for profile in profiles if settings.id and len(profiles) > 1 else ():
        with suppress(InputError):
            found[profile] = find_truth(profile, taken[profile], said, settings)
    return found or {profile: find_truth(profile, taken[profile], said, settings) for profile in profiles}


def _spark_numbering(profile: Profile, column: Column, truth: Levels, said: Sequence[Column]) -> tuple[str, ...]:
    """Spark numbers the classes by frequency, as `indexedLabel` shows, and its vectors follow those numbers."""
    others = profile.free([column.header]) if any(one.is_nested for one in said) else []
    for index in (c for c in others if names.is_indexed(c.header) and c.labels and all(map(str.isdigit, c.labels))):
        written = levels_of(profile.table.fetch(index.header), MAX_CLASSES)
        if written and are_one_to_one((numbers := as_labels(written)).codes, truth.codes):
            rows = {number: int((numbers.codes == code).argmax()) for code, number in enumerate(numbers.shown)}
            renames = {number: [*truth.shown.values()][truth.codes[row]] for number, row in rows.items()}
            if any(number != label for number, label in renames.items()):
                profile.table.note("indexed", index=index.header)
                return tuple(sorted(map("=".join, renames.items())))
    return ()


def _vocabulary(classes: Mapping[str, str], settings: Settings) -> Vocabulary:
    renames = {}
    for old, new in map(renamed_labels, settings.map):
        if class_of(new, classes) is None:
            raise InputError("input.unknown_class", flag="--map", value=new, labels=[*classes.values()])
        if old != "NA":
            renames[old if settings.letter_case == "keep" else canonical(old)] = new
    return Vocabulary(classes, renames, settings.letter_case == "keep")


def _outputs(context: Context, taken: Collection[str], settings: Settings) -> list[Output]:
    table, classes = context.profile.table, context.vocabulary.classes
    if given := (settings.score or settings.predicted or settings.confidence):
        if not (outputs := given_models(context, settings)):
            table.column(given[0], "--score" if settings.score else "--predicted")
    else:
        free = [column for column in context.profile.free(taken) if column.role not in (Role.ID, Role.INDEX)]
        outputs = find_models(context, free, settings)
    for output in outputs:
        for header in table.repeated.intersection(output.columns):
            table.column(header, "--score")
        spelt = output.labels.shown if isinstance(output, Answers) else {}
        twins = case_twins(text for key in spelt.keys() & classes.keys() for text in (spelt[key], classes[key]))
        if twins and not context.vocabulary.keeps_case:
            table.note("letter_case", column=output.columns[-1], labels=twins)
    if sum(not output.name for output in outputs) > 1:
        return [output if output.name else replace(output, name=output.columns[-1]) for output in outputs]
    return outputs
