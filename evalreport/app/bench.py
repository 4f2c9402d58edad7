"""What a tab asks for, to predictions, results and files, by the same calls as the command."""

import io
import tempfile
import zipfile
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from evalreport.app.fields import OF_DATA, OWN_WORDS, PURPOSES, fields_for
from evalreport.app.uploads import Uploads
from evalreport.errors import InputError
from evalreport.inputs import read
from evalreport.inputs.glimpse import Glimpse, glimpse
from evalreport.outputs import results_for, write_outputs
from evalreport.predictions import Predictions
from evalreport.results.run import Results
from evalreport.settings import OPTIONS, Settings
from evalreport.teaching.seed import with_seed

_FORMAT = ("encoding", "separator", "decimal", "sheet")


@dataclass(frozen=True)
class Draft:
    """All that one tab has chosen. The tab keeps it, and sends it whole with each request."""

    lang: str
    files: tuple[str, ...]  # keys of uploads
    purpose: str
    options: Mapping[str, Any]  # as typed

    @property
    def data(self) -> tuple[str, ...]:
        return tuple(key for key in self.files if key != self.options.get("labels"))


class Bench:
    """For one thread at a time."""

    def __init__(self, uploads: Uploads) -> None:
        self._uploads = uploads
        self._read, self._glimpse = lru_cache(maxsize=2)(read), lru_cache(maxsize=64)(glimpse)
        self._seeds: dict[tuple[str, ...], int] = {}

    def glimpse(self, draft: Draft, key: str) -> Glimpse:
        return self._glimpse(self._uploads.path(key), Settings().updated(self.given(draft, _FORMAT)))

    def predictions(self, draft: Draft, others: Collection[str] = ()) -> Predictions:
        """They are read again only if an option about the data changes, or one of `others` that names a column."""
        typed = Settings().updated(self.given(draft, others)).cost_columns
        settings = Settings().updated(self.given(draft, [*OF_DATA, *typed]))
        return self._read(tuple(map(self._uploads.path, draft.data)), settings)

    def results(self, draft: Draft) -> tuple[Results, dict[str, Any]]:
        """With the options that give them. What was typed for another purpose is left out."""
        fields = fields_for(draft.purpose, self.predictions(draft))
        options = {"kind": PURPOSES[draft.purpose].kind, "lang": draft.lang}
        given: dict[str, Any] = options | self.given(draft, [*OF_DATA, *fields, *OWN_WORDS])
        if "seed" not in given and (drawn := with_seed(Settings().updated(given)).seed) is not None:
            # Every download is the same exam, and a handout, which students get, is never that exam.
            given["seed"] = self._seeds.setdefault((draft.purpose, *draft.files), drawn)
        return results_for(self.predictions(draft, fields), Settings().updated(given)), given

    def given(self, draft: Draft, names: Collection[str]) -> dict[str, Any]:
        """The only place where a request's values become options."""
        given: dict[str, Any] = {}
        for name in names:
            value = draft.options.get(name)
            if not value or not str(value).strip() or OPTIONS[name].metavar == "folder":
                continue
            if OPTIONS[name].metavar == "file":
                given[name] = str(self._uploads.path(self._uploads.add_notes(str(value)) if name == "notes" else value))
            elif OPTIONS[name].repeats and isinstance(value, str):
                given[name] = [line.strip() for line in value.splitlines() if line.strip()]
            else:
                given[name] = value
        return given

    def download(self, results: Results, name: str, on_progress: Callable[[int, int], None]) -> tuple[str, bytes]:
        """A file's name and content: the document, or an archive where it comes with others."""
        with tempfile.TemporaryDirectory(dir=self._uploads.folder) as folder:
            written = write_outputs(results, [Path(folder, name)], None, (), on_progress)
            if len(written) == 1:
                return written[0].name, written[0].read_bytes()
            with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
                for path in written:
                    archive.write(path, path.relative_to(folder))
            return f"{Path(name).stem}.zip", content.getvalue()


def draft_from(sent: Any, lang: str) -> Draft:
    match sent:
        case {"files": list(files), "purpose": str(purpose), "options": dict(options)} if purpose in PURPOSES:
            return Draft(lang, tuple(map(str, files)), purpose, options)
    raise InputError("app.unknown_file")
