"""Tables of tags to `Predictions`. Cases are matched, dropped and sliced as those of any task are."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs.cells import as_texts
from evalreport.inputs.columns.classes import case_twins
from evalreport.inputs.columns.outputs import ClassScores
from evalreport.inputs.columns.profile import Profile
from evalreport.inputs.columns.rows import ask_about_rows
from evalreport.inputs.columns.settle import Reading, taken_columns
from evalreport.inputs.columns.tag_cells import TagLists
from evalreport.inputs.columns.tags import TagColumns, find_taggers, find_true_tags
from evalreport.inputs.dataset.assemble import assemble
from evalreport.inputs.dataset.entries import Entry
from evalreport.inputs.dataset.matching import Part
from evalreport.inputs.dataset.task import TaskData
from evalreport.inputs.levels import Levels, natural_order
from evalreport.predictions import MAX_CLASSES, Array, Flags, Model, Predictions
from evalreport.settings import DATA, Settings
from evalreport.settings.declaration import flag

_OPTIONS = (  # any other is refused
    "truth score name predicted tags tag_separator model_column id labels group period fold split train validation "
    "test letter_case missing count weight cluster encoding separator decimal sheet"
)
_MOST_WORDS, _MOST_LETTERS = 5, 60  # in a tag that only a model gives
_NAMED = 3  # of the truth's columns


@dataclass(frozen=True)
class _Vocabulary:
    shown: Mapping[str, str]  # by key, in order
    keeps_case: bool

    @classmethod
    def of(cls, *spellings: Iterable[str], keeps_case: bool) -> "_Vocabulary":
        """Of several spellings, one of the first to be listed is shown."""
        each = [text for texts in reversed(spellings) for text in sorted(texts)]
        shown = {text if keeps_case else text.casefold(): text for text in each}
        return cls({key: shown[key] for key in natural_order(shown)}, keeps_case)

    def places(self, spellings: Iterable[str]) -> list[int]:
        """-1 for one that it lacks."""
        positions = {key: at for at, key in enumerate(self.shown)}
        return [positions.get(text if self.keeps_case else text.casefold(), -1) for text in spellings]


def read_tags(profiles: Sequence[Profile], labels: Profile | None, settings: Settings) -> Predictions:
    _refuse_other_options(settings)
    everything, keeps_case = [*profiles, labels] if labels else profiles, settings.letter_case == "keep"
    truths = _truths([labels] if labels else profiles, settings)
    first, true_spellings = next(iter(truths.values())), [tag for one in truths.values() for tag in one.spellings]
    true = _Vocabulary.of(true_spellings, keeps_case=keeps_case)
    if len(true.shown) < 2:
        raise InputError("tags.too_few")
    taken, taggers = {}, {}
    for profile in everything:
        own = truths[profile].columns if profile in truths else ()
        taken[profile] = taken_columns(profile, replace(settings, score=(), predicted=())).union(own)
        taggers[profile] = (
            [] if profile is labels else find_taggers(profile, first, true.shown.values(), taken[profile], settings)
        )
        taken[profile].update(column for one in taggers[profile] for column in one.columns)
        ask_about_rows(profile, taken[profile], settings)
        for one in taggers[profile]:
            _refuse_other_words(one, true, profile)
    said = [tag for each in taggers.values() for one in each for tag in one.spellings]
    held = [*truths.values(), *(one for each in taggers.values() for one in each)]
    if settings.tag_separator and not (settings.has_joined_tags and any(one.is_joined for one in held)):
        raise InputError("tags.nothing_joined")
    named = _Vocabulary.of(settings.tags, keeps_case=keeps_case).places(true.shown.values())
    if settings.tags and (unnamed := [tag for tag, at in zip(true.shown.values(), named, strict=True) if at < 0]):
        raise InputError("tags.unnamed", labels=unnamed)
    tags = _Vocabulary.of(true_spellings, settings.tags, said, keeps_case=keeps_case)
    if len(tags.shown) > MAX_CLASSES:
        raise InputError("tags.too_many", count=len(tags.shown), limit=MAX_CLASSES)
    if not keeps_case and (twins := case_twins({*true_spellings, *said})):
        next(iter(truths)).table.note("letter_case", column=first.columns[0], labels=twins)
    readings = [_reading(one, truths.get(one), taggers[one], taken[one], tags) for one in everything]
    read = assemble(readings, settings, partial(_task, tuple(tags.shown.values())))
    origin = replace(
        read.origin,
        truth_column=", ".join([*first.columns[:_NAMED], *(["…"] if first.columns[_NAMED:] else [])]),
        dropped_by_class=(),
        notes=tuple(note for note in read.origin.notes if note.code != "unsearched"),  # it advises `--feature`
        as_read=settings.stored(DATA),
    )
    return replace(read, origin=origin)


def _refuse_other_options(settings: Settings) -> None:
    refused = [flag(name) for name, value in settings.stored(DATA).items() if value and name not in _OPTIONS.split()]
    if refused := [*refused, *(["--missing wrong"] if settings.missing == "wrong" else [])]:
        raise InputError("tags.option", flag=refused[0])


def _truths(profiles: Sequence[Profile], settings: Settings) -> dict[Profile, TagColumns]:
    """Only an id can tie a table without the truth to one that has it."""
    found = {}
    for profile in profiles if settings.id and len(profiles) > 1 else ():
        with suppress(InputError):
            found[profile] = find_true_tags(profile, settings)
    return found or {profile: find_true_tags(profile, settings) for profile in profiles}


def _refuse_other_words(tagger: TagColumns, true: _Vocabulary, profile: Profile) -> None:
    """A tag that only a model gives is named in the report, which must hold no free text."""
    about = {"file": profile.table.name, "column": tagger.columns[0]}
    others = [tag for tag, at in zip(tagger.spellings, true.places(tagger.spellings), strict=True) if at < 0]
    if others and len(others) == len(tagger.spellings):
        raise InputError("tags.foreign", **about, answers=[tag[:40] for tag in others], labels=[*true.shown.values()])
    texts = (tag for tag in others if len(tag) > _MOST_LETTERS or len(tag.split()) > _MOST_WORDS)
    if text := next(texts, None):
        raise InputError("tags.free_text", **about, value=text[:_MOST_LETTERS])


def _by_tag(held: TagColumns, tags: _Vocabulary, profile: Profile) -> list[Array]:
    """Each tag's number for each row; NaN in one of them where the row has no answer."""
    places, height = tags.places(held.spellings), profile.table.height
    if isinstance(held.cells, TagLists):
        given = np.zeros((len(tags.shown), height), np.uint8)
        given[np.array(places, int)[held.cells.codes], held.cells.rows] = 1
        return [np.where(held.cells.is_missing, np.nan, given[0]), *given[1:]]
    if len(set(places)) < len(places):
        raise InputError("tags.repeated", file=profile.table.name, labels=case_twins(held.spellings))
    own = dict(zip(places, held.cells.values(), strict=True))
    if len(own) < len(tags.shown) and any((values < 0).any() for values in own.values()):
        lacking = [tag for at, tag in enumerate(tags.shown.values()) if at not in own]
        raise InputError("tags.lacking_columns", file=profile.table.name, column=held.columns[0], labels=lacking)
    return [own[at] if at in own else np.zeros(height, np.uint8) for at in range(len(tags.shown))]


def _reading(
    profile: Profile, truth: TagColumns | None, taggers: Sequence[TagColumns], taken: set[str], tags: _Vocabulary
) -> Reading:
    outputs = [
        ClassScores(one.name, one.columns, dict(zip(tags.shown, _by_tag(one, tags, profile), strict=True)), tags.shown)
        for one in taggers
    ]
    if truth is None:
        return Reading(profile, None, None, outputs, taken)
    sets = _as_sets(_by_tag(truth, tags, profile))
    if truth.is_joined:
        sets = Levels(sets.shown, np.where(_blank_rows(profile, [truth, *taggers]), -1, sets.codes))
    return Reading(profile, truth.columns[0], sets, outputs, taken)


def _blank_rows(profile: Profile, held: Sequence[TagColumns]) -> Flags:
    """A row of empty cells is a case with no tags only in a table that holds nothing but joined tags."""
    table, joined = profile.table, [one.columns[0] for one in held if one.is_joined]
    others = [header for header in table.columns if header not in joined and table.head[header].count()]
    is_blank = np.full(table.height, bool(others))
    for header in (*joined, *others):
        if is_blank.any():
            is_blank &= (as_texts(table.fetch(header)).fill_null("") == "").to_numpy()
    return is_blank


def _as_sets(columns: Sequence[Array]) -> Levels:
    """Each set of tags is one level, whose key is its bits. Tables can then be held against each other."""
    is_missing = np.logical_or.reduce([np.isnan(column) for column in columns])
    packed = np.ascontiguousarray(np.packbits([column == 1 for column in columns], axis=0).T)
    sets, codes = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_inverse=True)
    return Levels(dict.fromkeys((bits.hex() for bits in sets.tolist()), ""), np.where(is_missing, -1, codes))


def _as_matrix(sets: Levels, size: int) -> Flags:
    packed = np.frombuffer(bytes.fromhex("".join(sets.shown)), np.uint8).reshape(len(sets.shown), -1)
    return np.unpackbits(np.ascontiguousarray(packed[sets.codes].T), axis=0, count=size).view(bool).T


def _task(
    tags: tuple[str, ...], truth: Levels, column: str, entries: Sequence[Entry], parts: Sequence[Part], _: Settings
) -> TaskData:
    models = []
    for entry in entries:
        output, rows = entry.output, parts[entry.part].rows
        assert isinstance(output, ClassScores)
        columns = [values if rows is None else values[rows] for values in output.values.values()]
        is_labels = not any(((values != 0) & (values != 1) & ~np.isnan(values)).any() for values in columns)
        scores = np.array([values == 1 for values in columns]).view(np.uint8) if is_labels else np.array(columns)
        scores = scores if is_labels or scores.dtype.kind == "f" else scores.astype(float)
        name = output.columns[0] if len(output.columns) == 1 else f"{output.columns[0]}…"
        models.append(Model(entry.name, scores.T, name, is_labels=is_labels))
    return TaskData(_as_matrix(truth, len(tags)), tags, tuple(models), {})
