"""Which files are ours to replace or remove, of those whose names the user did not choose.

A hidden file beside them holds each one's digest. A file that the user has edited since is theirs.
"""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from evalreport.documents.saving import Change, explained
from evalreport.errors import InputError

LEDGER = ".evalreport"


@dataclass(frozen=True)
class _Entry:
    sha256: str
    batch: str  # the files that were written together, and are replaced together


class Ledger:
    def __init__(self, path: Path, named: Collection[Path] = ()) -> None:
        """`named` are the files that the user did name, which are replaced whatever they hold."""
        self._path, self._named = path, named
        self._entries = _read(path)
        self._written: set[Path] = set()

    def entered(self, files: Iterable[tuple[Path, bytes]], batch: str) -> Iterator[Change]:
        for path, content in files:
            if path in self._written:
                continue
            digest, there, entry = hashlib.sha256(content).hexdigest(), _digest(path), self._entries.get(path.name)
            if there != digest and path not in self._named:
                self.refuse_if_foreign(path)
            if not (there and entry and self._is_kept(entry.batch)):
                self._entries[path.name] = _Entry(digest, batch)
            elif there != digest:
                raise InputError("output_is_shared", file=str(path), other=entry.batch)
            self._written.add(path)
            yield path, content

    def left_over(self, batch: str) -> Iterator[Change]:
        """Removes what an earlier run wrote in this batch, and this one did not."""
        for name, entry in list(self._entries.items()):
            if entry.batch == batch and (path := self._path.with_name(name)) not in self._written:
                self.refuse_if_foreign(path)
                del self._entries[name]
                yield path, None

    def closed(self) -> Change:
        """The ledger's own file. Outputs that the user named need none."""
        if self._entries.keys() <= {path.name for path in self._named}:
            return self._path, None
        return self._path, json.dumps({name: asdict(one) for name, one in self._entries.items()}, indent=1).encode()

    def _is_kept(self, batch: str) -> bool:
        """Whether it is named for an output that this run does not write, which needs its files as they are."""
        return bool(self._named) and batch not in (path.name for path in self._named)

    def refuse_if_foreign(self, path: Path) -> None:
        entry, digest = self._entries.get(path.name), _digest(path)
        if digest and not (entry and entry.sha256 == digest):
            raise InputError("output_is_edited" if entry else "output_is_not_ours", file=str(path))


def _read(path: Path) -> dict[str, _Entry]:
    """A damaged ledger vouches for nothing, and none speaks for another folder."""
    try:
        stored = json.loads(path.read_bytes())
        return {name: _Entry(**entry) for name, entry in stored.items() if path.with_name(name).name == name}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _digest(path: Path) -> str | None:
    with explained(path):
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
