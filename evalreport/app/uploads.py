"""The files that the app may read. A request knows each by a random key, and never by a path."""

import io
import os
import re
import secrets
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from evalreport.errors import InputError

MAX_MEGABYTES = 500
MAX_BYTES = MAX_MEGABYTES * 10**6
_NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"|?*]' if sys.platform == "win32" else r"[\x00-\x1f]")
_LONGEST_NAME = 200  # bytes


class Uploads:
    def __init__(self, folder: Path, opened: Sequence[Path] = ()) -> None:
        """`opened` were named on the command line, and are read where they are."""
        self.folder = folder
        self._paths = {secrets.token_hex(8): path.absolute() for path in opened}
        self._notes: dict[str, str] = {}
        self.opened = list(self._paths)
        self.run = secrets.token_hex(8)  # by which a tab knows that its keys are those of an earlier run

    def add(self, name: str, content: IO[bytes], beside: str = "") -> str:
        """Files that came together share a folder, by which the reader knows the parts of one table."""
        name = _NOT_IN_NAMES.sub("_", re.split(r"[/\\]", name)[-1]).encode()[-_LONGEST_NAME:].decode(errors="ignore")
        name = name if name.strip(". ") else "data"
        folder = self.path(beside).parent if beside and beside not in self.opened else None
        if folder is None or (folder / name).exists():
            folder = Path(tempfile.mkdtemp(dir=self.folder))
        with (folder / name).open("xb") as file:
            shutil.copyfileobj(content, file)
        self._paths[key := secrets.token_hex(8)] = folder / name
        return key

    def add_notes(self, text: str) -> str:
        if text not in self._notes:
            self._notes[text] = self.add("notes.md", io.BytesIO(text.encode(errors="replace")))
        return self._notes[text]

    def path(self, key: object) -> Path:
        if not isinstance(key, str) or key not in self._paths:
            raise InputError("app.unknown_file")
        return self._paths[key]

    def without_folders(self, text: str) -> str:
        """A message names a file as the user knows it."""
        for folder in sorted({str(path.parent) for path in [*self._paths.values()] if path.parent.name}, reverse=True):
            text = text.replace(folder + os.sep, "")
        return text
