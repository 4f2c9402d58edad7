"""Writing files so that a failed run leaves earlier ones untouched."""

import contextlib
import errno
import os
import secrets
from collections.abc import Collection, Iterable
from pathlib import Path

from evalreport.errors import InputError, MachineError

_CAUSES = {errno.EACCES: "read_only", errno.EPERM: "read_only", errno.EROFS: "read_only"}


def check_not_an_input(path: Path, inputs: Collection[Path]) -> None:
    if any(os.path.exists(path) and os.path.exists(source) and path.samefile(source) for source in inputs):  # noqa: PTH110
        raise InputError("output_is_input", file=str(path))
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path's, these do not raise for a name that is too long)
        raise InputError("output_is_folder", file=str(path))


def save_all(files: Iterable[tuple[Path, bytes]], inputs: Collection[Path] = ()) -> list[Path]:
    """Write every file beside its destination, and only then move them all into place."""
    staged: dict[Path, Path] = {}
    new_folders: list[Path] = []
    path = Path()
    try:
        for path, content in files:
            if path in staged:
                continue
            check_not_an_input(path, inputs)
            new_folders += reversed([folder for folder in path.parents if not folder.exists()])
            path.parent.mkdir(parents=True, exist_ok=True)
            staged[path] = path.resolve().with_name(f".evalreport-{secrets.token_hex(8)}.tmp")
            staged[path].write_bytes(content)
        for path, draft in staged.items():
            draft.replace(path.resolve())
        new_folders.clear()
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise MachineError("disk_full", file=str(path)) from None
        raise InputError(_CAUSES.get(error.errno or 0, "cannot_write"), file=str(path), cause=error.strerror) from None
    finally:
        for undo in (
            *(draft.unlink for draft in staged.values()),
            *(folder.rmdir for folder in reversed(new_folders)),
        ):
            with contextlib.suppress(OSError):
                undo()
    return list(staged)
