"""The bytes of a file or of standard input, which can be read more than once."""

import gzip
import hashlib
import io
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import polars as pl

from evalreport.errors import InputError

STANDARD_INPUT = "-"
_GZIP = b"\x1f\x8b"


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    path: Path | None
    content: bytes | None = None  # of a pipe, which gives its bytes only once

    @property
    def whole(self) -> Path | bytes:
        """For the libraries that read a format themselves."""
        if self.path and self.content is None and not self._is_gzip():
            return self.path
        with self.unpacked() as stream:
            return bytes(stream.read())

    def digest(self) -> str:
        with self._stored() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()

    @contextmanager
    def unpacked(self) -> Iterator[IO[Any]]:
        with self._stored() as stream:
            yield gzip.GzipFile(fileobj=stream) if self._is_gzip() else stream  # type: ignore[misc]

    @contextmanager
    def text(self, encoding: str | None) -> Iterator[IO[str]]:
        """Decoded strictly, and with every kind of line end as one."""
        with self.unpacked() as stream:
            try:
                yield io.TextIOWrapper(stream, "utf-8-sig" if encoding in (None, "utf-8") else encoding)
            except UnicodeError:
                raise self.not_text(encoding) from None

    def start(self) -> bytes:
        with self.unpacked() as stream:
            return bytes(stream.read(512))

    def not_text(self, encoding: str | None) -> InputError:
        """No encoding would help a file that has control characters, unless its first bytes say UTF-16."""
        if re.match(rb"(?!\xff\xfe|\xfe\xff).*([\x01-\x08\x0e-\x19]|\0\0)", self.start(), re.S):
            return InputError("input.foreign_format", file=self.name)
        return InputError("input.wrong_encoding", file=self.name, encoding=(encoding or "utf-8").upper())

    def _stored(self) -> io.BufferedReader | io.BytesIO:
        return self.path.open("rb") if self.path and self.content is None else io.BytesIO(self.content or b"")

    def _is_gzip(self) -> bool:
        with self._stored() as stream:
            return stream.read(2) == _GZIP


def source_of(name: str) -> Source:
    if name == STANDARD_INPUT:
        return Source("stdin", None, sys.stdin.buffer.read() if sys.stdin else b"")
    path = Path(name).absolute()
    is_plain = path.is_file() and _legible(str(path)) == str(path)  # polars opens only paths that are text
    return Source(_legible(name), path, None if is_plain else path.read_bytes())


def _legible(name: str) -> str:
    """A file's name may be bytes in any encoding."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn what a damaged or forbidden file raises into a refusal."""
    try:
        yield
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError("input.no_such_file", file=name) from None
    except (
        OSError,
        ValueError,
        EOFError,
        zlib.error,
        zipfile.BadZipFile,
        pl.exceptions.PolarsError,
        pl.exceptions.PanicException,
    ) as error:
        raise unreadable(name, error) from None


def unreadable(name: str, error: BaseException) -> InputError:
    cause = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0] or type(error).__name__
    return InputError("input.unreadable_file", file=name, cause=cause[:200])
