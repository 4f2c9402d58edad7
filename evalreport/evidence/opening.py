"""Reading a PDF back: its evidence, and what its pages show now."""

import hashlib
import io
import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pypdf import PdfReader
from pypdf.generic import BooleanObject, ContentStream, NameObject, PdfObject, StreamObject

from evalreport.errors import EvalReportError, InputError
from evalreport.evidence import FIRST_RELEASE, PAGES, RESULTS, SETTINGS, WITHHELD
from evalreport.evidence.additions import Additions, additions, has_active_content
from evalreport.evidence.appearance import Appearance, appearances
from evalreport.evidence.pages import PageRecord, record
from evalreport.predictions import InputFile
from evalreport.results.serialise import FORMAT


@dataclass(frozen=True)
class Page:
    record: PageRecord
    appearance: Appearance | None  # None in a report from the first release

    @property
    def identity(self) -> Appearance | PageRecord:
        """The appearance covers all that the record does, and also outlasts the merging of identical objects."""
        return self.appearance or self.record


@dataclass(frozen=True)
class OpenedReport:
    results: Mapping[str, Any]  # as `--json` prints them, less what the pages do not show
    as_read: Mapping[str, Any]  # the data options that pin its reading; releases before 0.3.0 stored none
    files: tuple[InputFile, ...]
    settings_file: bytes
    replaced: tuple[str, ...]  # the attachments that the pages were not written with
    has_own_words: bool  # notes or templates
    written: tuple[Page, ...]
    shown: tuple[Page, ...]
    additions: tuple[Additions, ...]  # to each page
    has_active_content: bool

    @property
    def version(self) -> str:
        return str(self.results["version"])

    @property
    def has_appearances(self) -> bool:
        return all(page.appearance for page in self.written)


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
        records = [PageRecord(page["sha256"], tuple(map(str, page["text"]))) for page in pages["pages"]]
        has_appearances = "appearances" in pages or results["version"] != FIRST_RELEASE
        looks = [Appearance(one["frame"], one["drawing"]) for one in pages["appearances"]] if has_appearances else None
        written = _pages(records, looks)
        as_read = dict(pages.get("as_read", {}))
        digests = {other: pages["attachments"][other] for other in (RESULTS, SETTINGS)}
        name = SETTINGS
        replaced = tuple(other for other in digests if hashlib.sha256(attached[other]).hexdigest() != digests[other])
    except EvalReportError:
        raise
    except (LookupError, TypeError, ValueError):
        raise InputError("verify.damaged", name=name) from None
    objects = _Read()
    catalog, sheets = reader.root_object, list(reader.pages)
    looks_now = appearances(catalog, sheets, objects) if has_appearances else None
    return OpenedReport(
        results,
        {} if RESULTS in replaced else as_read,
        files,
        attached[SETTINGS],
        replaced,
        bool(pages.get("own_words")),
        written,
        _pages([record(page, objects) for page in sheets], looks_now),
        tuple(additions(page, objects) for page in sheets),
        has_active_content(catalog, objects),
    )


def _pages(records: Sequence[PageRecord], looks: Sequence[Appearance] | None) -> tuple[Page, ...]:
    each: Sequence[Appearance | None] = [None] * len(records) if looks is None else looks
    return tuple(Page(*parts) for parts in zip(records, each, strict=True))


def _of_known_format(content: bytes) -> Any:
    stored = json.loads(content)
    if stored["format"] > FORMAT:
        raise InputError("verify.later_format")
    return stored


def _check_shape(results: Any) -> None:
    """Of the parts that are used, and not only compared."""
    names = [model["name"] for model in results["models"]]
    codes = [found["code"] for found in results["findings"]]
    texts = [results["version"], *results.get(WITHHELD, ()), *(one["text"] for one in results["requirements"])]
    if not (names and isinstance(results["settings"], dict) and all(isinstance(s, str) for s in names + codes + texts)):
        raise ValueError


class _Read:
    """pypdf's objects."""

    def entry(self, holder: Any, *path: str | int) -> Any:
        holder = holder.get_object() if isinstance(holder, PdfObject) else holder
        if holder is None or not path:
            return holder
        return self.entry(holder.get(f"/{path[0]}") if isinstance(holder, dict) else holder[path[0]], *path[1:])

    def plain(self, value: Any) -> Any:
        match value:
            case dict():
                return {key[1:]: inner for key, inner in value.items()}
            case None | list():
                return value
            case int() | float():
                return float(value)
            case BooleanObject():
                return "true" if value.value else "false"
        return str(value) if isinstance(value, NameObject) else f"({value})"

    def is_stream(self, value: Any) -> bool:
        return isinstance(value, StreamObject)

    def stored(self, stream: Any) -> bytes:
        return StreamObject.get_data(stream)

    def data(self, stream: Any) -> bytes:
        """A page's instructions may be a list of streams."""
        return (stream if isinstance(stream, StreamObject) else ContentStream(stream, None)).get_data()
