"""Writing files so that a failed run leaves earlier ones untouched."""

import contextlib
import errno
import os
import secrets
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from evalreport.errors import NO_ROOM, InputError, MachineError

Change = tuple[Path, bytes | None]  # None removes the file


def check_not_an_input(path: Path, inputs: Collection[Path]) -> None:
    with explained(path):
        if path.is_dir():
            raise InputError("output_is_folder", file=str(path))
        exists = _real(path).exists()
    for source in inputs if exists else ():
        with contextlib.suppress(OSError):  # an input that is not there is refused when it is read
            if path.samefile(source):
                raise InputError("output_is_input", file=str(path))


def save_all(files: Iterable[Change], inputs: Collection[Path] = ()) -> list[Path]:
    """Write every file beside its destination, and only then move them all into place and remove any."""
    staged: dict[Path, Path] = {}
    streams: dict[Path, bytes] = {}
    removed: list[Path] = []
    new_folders: list[Path] = []
    try:
        for path, content in files:
            if path in staged:
                continue
            check_not_an_input(path, inputs)
            if content is None:
                removed.append(path)
                continue
            with explained(path):
                if path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
                    streams[path] = content
                    continue
                new_folders += reversed([folder for folder in path.parents if not folder.exists()])
                path.parent.mkdir(parents=True, exist_ok=True)
                staged[path] = draft = _real(path).with_name(f".evalreport-{secrets.token_hex(8)}.tmp")
                if path.exists():  # a private report stays private, from its first byte
                    draft.touch(0o600)
                draft.write_bytes(content)
                if path.exists():
                    _copy_access(path, draft)
        for path, content in streams.items():
            with explained(path):
                path.write_bytes(content)
        for path, draft in staged.items():
            with explained(path):
                draft.replace(_real(path))
        for path in removed:
            with explained(path):
                if path not in staged and path.is_file():
                    path.unlink()
        new_folders.clear()
    finally:
        for undo in [draft.unlink for draft in staged.values()] + [folder.rmdir for folder in reversed(new_folders)]:
            with contextlib.suppress(OSError):
                undo()
    return [*staged, *streams]


def _real(path: Path) -> Path:
    """Where its links lead. A loop of them raises `OSError`."""
    with contextlib.suppress(FileNotFoundError):
        path.stat()
    return Path(os.path.realpath(path))


def _copy_access(old: Path, new: Path) -> None:
    shutil.copymode(old, new)
    if old.stat().st_gid != new.stat().st_gid:
        try:
            shutil.chown(new, group=old.stat().st_gid)
        except PermissionError:
            new.chmod(new.stat().st_mode & 0o707)  # another group must not gain what that one had


def write_to_standard_output(content: bytes) -> None:
    """A reader that has gone, as `head` does, has what it wanted."""
    with explained(Path("stdout")):
        try:
            while content:  # an unbuffered stream may take only a part
                content = content[sys.stdout.buffer.write(content) :]
            sys.stdout.flush()
        except OSError as error:
            # Python flushes again as it exits, and would complain there.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(error, BrokenPipeError):
                raise


@contextlib.contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in NO_ROOM:
            raise MachineError("disk_full", file=str(path)) from None
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise InputError("read_only", file=str(path)) from None
        raise InputError("cannot_write", file=str(path), cause=error.strerror) from None
