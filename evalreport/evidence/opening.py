"""Reading a PDF back: its evidence, and what its pages show now."""

import hashlib
import io
import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pypdf import PdfReader
from pypdf.generic import ContentStream, StreamObject

from evalreport.errors import EvalReportError, InputError
from evalreport.evidence import PAGES, RESULTS, SETTINGS
from evalreport.evidence.pages import PageRecord, record
from evalreport.predictions import InputFile
from evalreport.results.serialise import FORMAT

# What a reviewer adds, and leaves the page legible. `/Sig` is a digital signature's field.
_HARMLESS = ("/Link", "/Text", "/Popup", "/Highlight", "/Underline", "/Squiggly", "/StrikeOut", "/Sig")


@dataclass(frozen=True)
class OpenedReport:
    results: Mapping[str, Any]  # as `--json` prints them
    files: tuple[InputFile, ...]
    settings_file: bytes
    replaced: tuple[str, ...]  # the attachments that the pages were not written with
    has_own_words: bool  # notes or templates
    written: tuple[PageRecord, ...]
    shown: tuple[PageRecord, ...]
    covers: tuple[tuple[str, ...], ...]  # the kinds of annotation that lie over each page


def open_report(path: Path) -> OpenedReport:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError("verify.unreadable", file=str(path), cause=error.strerror) from None
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it remarks in English on each fault that it meets
    try:
        return _read(PdfReader(io.BytesIO(content)))
    except EvalReportError as error:
        error.values["file"] = str(path)
        raise
    except Exception:  # a damaged file can raise any kind, from pypdf or from what it hands back
        raise InputError("verify.not_a_pdf", file=str(path)) from None


def _read(reader: PdfReader) -> OpenedReport:
    attached = {file.name: file.content for file in reader.attachment_list if file.name in (RESULTS, SETTINGS, PAGES)}
    if not attached:
        raise InputError("verify.no_evidence")
    name = RESULTS
    try:
        results = _of_known_format(attached[name])
        files = tuple(InputFile(*(str(f[key]) for key in ("name", "role", "sha256"))) for f in results["data"]["files"])
        _check_shape(results)
        name = PAGES
        pages = _of_known_format(attached[name])
        written = tuple(PageRecord(page["sha256"], tuple(map(str, page["text"]))) for page in pages["pages"])
        digests = {other: pages["attachments"][other] for other in (RESULTS, SETTINGS)}
        name = SETTINGS
        replaced = tuple(other for other in digests if hashlib.sha256(attached[other]).hexdigest() != digests[other])
    except EvalReportError:
        raise
    except (LookupError, TypeError, ValueError):
        raise InputError("verify.damaged", name=name) from None
    objects = _Read()
    shown = tuple(record(page, objects) for page in reader.pages)
    covers = tuple(_covers(page, objects) for page in reader.pages)
    has_own_words = bool(pages.get("own_words"))
    return OpenedReport(results, files, attached[SETTINGS], replaced, has_own_words, written, shown, covers)


def _of_known_format(content: bytes) -> Any:
    stored = json.loads(content)
    if stored["format"] > FORMAT:
        raise InputError("verify.later_format")
    return stored


def _check_shape(results: Any) -> None:
    """Of the parts that are used, and not only compared."""
    names = [model["name"] for model in results["models"]]
    codes = [found["code"] for found in results["findings"]]
    if not (names and isinstance(results["settings"], dict) and all(isinstance(s, str) for s in names + codes)):
        raise ValueError


def _covers(page: Any, objects: "_Read") -> tuple[str, ...]:
    annotations = objects.entry(page, "Annots") or []
    kinds = {
        objects.entry(note, "FT") or objects.entry(note, "Parent", "FT") or objects.entry(note, "Subtype")
        for note in annotations
    }
    return tuple(sorted(str(kind).lstrip("/") for kind in kinds if kind and kind not in _HARMLESS))


class _Read:
    """pypdf's objects."""

    def entry(self, holder: Any, *path: str | int) -> Any:
        holder = None if holder is None else holder.get_object()
        if holder is None or not path:
            return holder
        return self.entry(holder.get(f"/{path[0]}") if isinstance(holder, dict) else holder[path[0]], *path[1:])

    def data(self, stream: Any) -> bytes:
        """A page's instructions may be a list of streams."""
        return (stream if isinstance(stream, StreamObject) else ContentStream(stream, None)).get_data()
