"""The layouts of tags: which columns say the tags that apply, and which are each model's."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from evalreport.errors import InputError, Question
from evalreport.inputs import names
from evalreport.inputs.cells import as_texts
from evalreport.inputs.columns.nested import as_records
from evalreport.inputs.columns.profile import Column, Profile, Stem, cuts
from evalreport.inputs.columns.tag_cells import (
    TagLists,
    as_lists,
    as_matrix,
    first_lists,
    holds_tags,
    is_matrix,
    refuse_other_flags,
    spelt,
)
from evalreport.inputs.names import Role
from evalreport.predictions import Array
from evalreport.settings import Settings

_SAID = (Role.OUTPUT, Role.LOOSE_OUTPUT, Role.MODEL, Role.VERSION, Role.ANSWER)
_TRUE_WORDS = {"tags", "labels", "etiquetas", "true", "gold", "actual", "reales", "y"}


@dataclass(frozen=True, eq=False)
class TagColumns:
    """The truth, or one model: lists of tags, or a number for each row by tag."""

    name: str
    columns: tuple[str, ...]
    cells: TagLists | Mapping[str, Array]

    @property
    def is_joined(self) -> bool:
        return isinstance(self.cells, TagLists) and self.cells.is_joined

    @property
    def spellings(self) -> list[str]:
        return self.cells.spellings if isinstance(self.cells, TagLists) else [*self.cells]


def are_tags(profiles: Sequence[Profile], settings: Settings) -> bool:
    """`profiles` are those that may hold the truth. A column of tags beside a plain truth is only a feature."""
    if settings.tags or settings.tag_separator:
        return bool(settings.tags) or settings.has_joined_tags
    return any(
        all(holds_tags(column) and _is_predicted(column, profile, settings) for column in named)
        for profile in profiles
        if (named := _named_truths(profile, settings))
    )


def find_true_tags(profile: Profile, settings: Settings) -> TagColumns:
    table, named = profile.table, _named_truths(profile, settings)
    is_in_one_column = any(settings.has_joined_tags or is_matrix(one) or holds_tags(one) for one in named)
    if settings.tags and not (settings.truth or is_in_one_column):
        columns = {tag: profile.named(tag, "--tags") for tag in settings.tags}
        flags = {tag: _numbers(column) for tag, column in columns.items()}
        for tag, column in columns.items():
            refuse_other_flags(column, flags[tag])
        return _unless_one_hot(TagColumns("", tuple(column.header for column in columns.values()), flags), profile)
    if settings.truth:
        named = [profile.named(settings.truth, "--truth")]
    if len(named) != 1:
        offered = named or [c for c in profile.free(()) if c.numbers is None and c.role is not Role.ID]
        raise Question("tags.which_truth", "truth", (c.candidate(truth=c.header) for c in offered), file=table.name)
    (column,) = named
    if is_matrix(column):
        refuse_other_flags(column, matrix := as_matrix(column))
        tags = settings.tags or tuple(map(str, range(matrix.shape[1])))
        return _unless_one_hot(TagColumns("", (column.header,), _by_position(column, matrix, tags)), profile)
    return TagColumns("", (column.header,), as_lists(column, settings.tag_separator))


def find_taggers(
    profile: Profile, truth: TagColumns, tags: Collection[str], taken: Collection[str], settings: Settings
) -> list[TagColumns]:
    """`taken` columns have another part. A set of columns can be chosen by the name that they share."""
    wanted, keys = (*settings.score, *settings.predicted), {tag.casefold(): tag for tag in tags}
    free = [column for column in profile.free(taken) if column.role not in (Role.ID, Role.INDEX)]
    headers = {profile.table.find(name) for name in wanted}
    found = [
        TagColumns(name, tuple(c.header for c in members.values()), {t: _numbers(c) for t, c in members.items()})
        for name, members in _column_sets(profile, keys, taken, is_open=isinstance(truth.cells, TagLists))
        if (name in wanted or headers & {c.header for c in members.values()} if wanted else _is_model(name, members))
        and _is_whole(members, tags)
    ]
    used = {name for one in found for name in (one.name, *one.columns)}
    if wanted:
        chosen = [
            profile.named(name, "--score") for name in wanted if {name, profile.table.find(name)}.isdisjoint(used)
        ]
    else:
        chosen = [c for c in free if c.header not in used and _gives_tags(c, keys, settings.tag_separator)]
    found += [_of_column(column, truth, settings) for column in chosen]
    if not found:
        raise InputError("tags.no_model", file=profile.table.name, tag=next(iter(tags)))
    found.sort(key=lambda one: profile.table.columns.index(one.columns[0]))
    return [replace(found[0], name="")] if len(found) == 1 and not names.owner(found[0].name) else found


def _named_truths(profile: Profile, settings: Settings) -> list[Column]:
    if settings.truth:
        return [profile.columns[header] for header in [profile.table.find(settings.truth)] if header]
    free = profile.free([*settings.score, *settings.predicted, *settings.group, *settings.feature])
    loose = (c for c in free if c.role is Role.LOOSE_TRUTH or set(names.words(c.header) or "?") <= _TRUE_WORDS)
    return [column for column in free if column.role is Role.TRUTH] or [*loose]


def _is_predicted(column: Column, profile: Profile, settings: Settings) -> bool:
    """A column that is only called `tags` may describe the cases of another task."""
    if settings.truth or column.role in (Role.TRUTH, Role.LOOSE_TRUTH):
        return True
    keys = {spelt(tag).casefold(): tag for cell in first_lists(column) or () for tag in cell}
    others = (first_lists(other) or () for other in profile.free([column.header]))
    is_listed = any(spelt(tag).casefold() in keys for lists in others for cell in lists for tag in cell)
    return is_listed or bool(_column_sets(profile, keys, (), is_open=False))


def _unless_one_hot(truth: TagColumns, profile: Profile) -> TagColumns:
    assert not isinstance(truth.cells, TagLists)
    if np.all(sum(truth.cells.values()) == 1):
        raise InputError("tags.one_hot", file=profile.table.name)
    return truth


def _numbers(column: Column) -> Array:
    table = column.table
    table.column(column.header, "--score")
    if column.numbers is None and {text.casefold() for text in column.texts} <= {"true", "false", ""}:
        words = as_texts(table.fetch(column.header)).str.to_lowercase().fill_null("")
        table.refuse("input.not_a_number", column.header, ~words.is_in(["true", "false", ""]).to_numpy())
        return np.where((words == "").to_numpy(), np.nan, (words == "true").to_numpy())
    return column.values()


def _by_position(column: Column, matrix: Array, tags: Sequence[str]) -> dict[str, Array]:
    if matrix.shape[1] != len(tags):
        about = {"file": column.table.name, "column": column.header}
        raise InputError("tags.other_width", **about, width=matrix.shape[1], total=len(tags))
    return dict(zip(tags, matrix.T, strict=True))


def _column_sets(
    profile: Profile, keys: Mapping[str, str], taken: Collection[str], *, is_open: bool
) -> list[tuple[str, dict[str, Column]]]:
    """Headers that differ only in the tag. Where the truth is lists, some may be for tags that no case has."""
    pieces: dict[Stem, dict[str, Column]] = defaultdict(dict)
    for column in profile.free(taken):
        for stem, text in cuts(column.header).items():
            pieces[stem][keys.get(spelt(text).casefold(), text)] = column
    tags = set(keys.values())
    sets = {stem: {tag: c for tag, c in members.items() if tag in tags} for stem, members in pieces.items()}
    sets = {stem: members for stem, members in sets.items() if 2 * len(members) > len(tags)}
    # With the tags `bug` and `ui bug`, `prob_ui bug` is no column for `bug`.
    whole = {column for members in sets.values() if len(members) == len(tags) for column in members.values()}
    sets = {stem: own for stem, own in sets.items() if len(own) == len(tags) or not whole.issuperset(own.values())}
    known = {column for members in sets.values() for column in members.values()}
    for stem in (stem for stem in sets if is_open and any(stem)):
        others = ((tag, c) for tag, c in pieces[stem].items() if c not in known and c.numbers is not None)
        sets[stem] |= dict(others)
    return [("".join(stem).strip(" _.:-()[]"), members) for stem, members in sets.items()]


def _is_model(name: str, members: Mapping[str, Column]) -> bool:
    return not name or names.role(name) in _SAID or all(column.is_bounded for column in members.values())


def _is_whole(members: Mapping[str, Column], tags: Collection[str]) -> bool:
    if lacking := [tag for tag in tags if tag not in members]:
        column = next(iter(members.values()))
        raise InputError("tags.lacking_columns", file=column.table.name, column=column.header, labels=lacking)
    return True


def _gives_tags(column: Column, keys: Collection[str], separator: str | None) -> bool:
    """By its name, or because it lists mostly the truth's tags."""
    lists = first_lists(column)
    if column.role in _SAID and (column.is_nested or lists is not None):
        return True
    if lists is None and separator and not column.has_fractions:
        lists = [text.split(separator) for text in column.texts if text]
        if column.role in _SAID and column.numbers is None and names.is_answer(column.header):
            return True
        if column.role not in _SAID and all(len(cell) < 2 for cell in lists):
            return False
    items = [spelt(item).casefold() for cell in lists or () for item in cell]
    return column.role is not Role.LOOSE_TRUTH and 2 * sum(item in keys for item in items) > len(items)


def _of_column(column: Column, truth: TagColumns, settings: Settings) -> TagColumns:
    table, header = column.table, column.header
    if is_matrix(column, 0 if isinstance(truth.cells, TagLists) else len(truth.cells)):
        if isinstance(truth.cells, TagLists) and not settings.tags:
            raise InputError("tags.unnamed_positions", file=table.name, column=header)
        return TagColumns(header, (header,), _by_position(column, as_matrix(column), settings.tags or truth.spellings))
    if first_lists(column) is None and column.is_nested and (records := as_records(table, header)) and records.parts:
        return TagColumns(header, (header,), records.parts)
    return TagColumns(header, (header,), as_lists(column, settings.tag_separator))
