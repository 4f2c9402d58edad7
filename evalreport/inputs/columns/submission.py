"""A competition's files: the submission and the solution have the same headers, for an id and for the class."""

from collections.abc import Sequence
from dataclasses import replace

from evalreport.inputs.cells import is_opaque
from evalreport.inputs.columns.profile import Profile
from evalreport.inputs.names import Role
from evalreport.settings import Settings


def as_submission(profiles: Sequence[Profile], labels: Profile, settings: Settings) -> Settings:
    """Where predictions hold only an id and one column of `labels`, the settings that say so. Else as they were."""
    first, find = profiles[0], labels.table.find
    headers = {header.casefold() for header in first.columns}
    if len(headers) > max(1, len(settings.id)) + 1 or not all(map(find, first.columns)):
        return settings
    if any({header.casefold() for header in profile.columns} != headers for profile in profiles):
        return settings
    ids = [*filter(None, map(first.table.find, settings.id))]
    ids = ids or [header for header in first.columns if all(_is_key(one, header) for one in (*profiles, labels))]
    rest = first.free(ids)
    if len(rest) != 1 or not ids or rest[0].role is Role.OUTPUT or (truth := find(rest[0].header)) is None:
        return settings
    named = [column.header for column in labels.free(()) if column.role in (Role.TRUTH, Role.LOOSE_TRUTH)]
    if (
        truth not in ([find(settings.truth)] if settings.truth else named or [truth])
        or not labels.columns[truth].labels
    ):
        return settings
    labels.table.note("submission", column=truth, file=labels.table.name, ids=ids)
    score = settings.score if settings.score or settings.predicted else (rest[0].header,)
    return replace(settings, truth=truth, id=tuple(ids), score=score)


def _is_key(profile: Profile, name: str) -> bool:
    """A row number is none: each file may count its own rows."""
    column = profile.named(name, "--score")
    cells = profile.table.fetch(column.header)
    return column.role is not Role.INDEX and not is_opaque(cells) and cells.is_unique().all()
