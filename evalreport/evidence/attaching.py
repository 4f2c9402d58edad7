"""Attaching the evidence to a PDF that is about to be written."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from typing import Any
from urllib.parse import unquote

import pydyf

from evalreport.documents.tables import Table
from evalreport.evidence import PAGES, RESULTS, SETTINGS
from evalreport.evidence.appearance import appearances
from evalreport.evidence.pages import record
from evalreport.evidence.withholding import as_shown
from evalreport.library_internals import stream_bytes
from evalreport.results.run import Results
from evalreport.results.serialise import FORMAT, as_json, to_dict
from evalreport.settings import DATA, DOCUMENT, EVALUATION, Settings

_LOCAL_PATHS = ("logo", "notes", "templates")
_NUMBER = re.compile(r"-?[\d.]+")
_TYPES = {"json": "/application#2Fjson", "toml": "/application#2Ftoml"}


def attach_evidence(pdf: Any, results: Results, tables: Sequence[Table]) -> None:
    """The record of the pages holds the other two files' digests, so that none of the three fits another report."""
    settings, t = results.settings, results.translator().translate
    day = settings.date or date.today()  # never the time, so that the same inputs give the same bytes
    objects = _Unwritten(pdf)
    sheets = [objects.entry(page) for page in pdf.page_references]
    records = [record(page, objects) for page in sheets]
    shown = as_shown(to_dict(results), tables, (run for page in records for run in page.text))
    files = {RESULTS: as_json(shown).encode(), SETTINGS: _settings_file(settings, day).encode()}
    pages = {
        "format": FORMAT,
        "attachments": {name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
        "as_read": dict(results.predictions.origin.as_read),
        "own_words": bool(settings.notes or settings.templates),
        "pages": list(map(asdict, records)),
        "appearances": list(map(asdict, appearances(pdf.catalog, sheets, objects))),
    }
    files[PAGES] = json.dumps(pages, indent=1, ensure_ascii=False).encode()
    names = pydyf.Array()
    for name, content in sorted(files.items()):
        description = t(f"evidence.{name.partition('.')[0]}")
        names += [pydyf.String(name), _embed(pdf, name, content, description, day)]
    pdf.catalog.setdefault("Names", pydyf.Dictionary())["EmbeddedFiles"] = pydyf.Dictionary({"Names": names})
    pdf.catalog.setdefault("AF", pydyf.Array()).extend(names[1::2])


def _settings_file(settings: Settings, day: date) -> str:
    """JSON writes texts, numbers, switches and lists as TOML does, but for one control character."""
    stored = settings.stored(DATA, EVALUATION, DOCUMENT) | {"date": day.isoformat()}
    lines = [
        f"{name} = {json.dumps(value, ensure_ascii=False)}\n"
        for name, value in stored.items()
        if name not in _LOCAL_PATHS
    ]
    return "".join(lines).replace("\x7f", r"\u007f")


def _embed(pdf: Any, name: str, content: bytes, description: str, day: date) -> Any:
    about = pydyf.Dictionary({"Size": len(content), "ModDate": pydyf.String("D:" + day.isoformat().replace("-", ""))})
    kind = {"Type": "/EmbeddedFile", "Subtype": _TYPES[name.partition(".")[2]], "Params": about}
    pdf.add_object(stream := pydyf.Stream([content], kind, compress=True))
    entry = {
        "Type": "/Filespec",
        "F": pydyf.String(name),
        "UF": pydyf.String(name),
        "Desc": pydyf.String(description),
        "EF": pydyf.Dictionary({"F": stream.reference}),
        "AFRelationship": "/Data",
    }
    pdf.add_object(specification := pydyf.Dictionary(entry))
    return specification.reference


class _Unwritten:
    """pydyf's objects, where a reference is the bytes `12 0 R`."""

    def __init__(self, pdf: Any) -> None:
        self._objects = pdf.objects

    def entry(self, holder: Any, *path: str | int) -> Any:
        if isinstance(holder, bytes) and holder.endswith(b" R"):
            holder = self._objects[int(holder.split()[0])]
        if holder is None or not path:
            return holder
        entries = getattr(holder, "extra", holder)
        return self.entry(entries.get(path[0]) if isinstance(entries, dict) else entries[path[0]], *path[1:])

    def plain(self, value: Any) -> Any:
        """pydyf takes a name, a number or a switch as Python's own value, or as the text to write."""
        value = getattr(value, "extra", value)
        if value is None or isinstance(value, dict | list):
            return value
        if isinstance(value, pydyf.String):
            return f"({value.string})"
        text = value.decode() if isinstance(value, bytes) else f"{value:f}" if isinstance(value, float) else str(value)
        if text.startswith("/"):
            return unquote(text.replace("%", "%25").replace("#", "%"))
        return float(text) if _NUMBER.fullmatch(text) else text

    def is_stream(self, value: Any) -> bool:
        return isinstance(value, pydyf.Stream)

    def data(self, stream: Any) -> bytes:
        return b"" if stream is None else stream_bytes(stream)

    stored = data
