"""Reading what `--previous` names: results, or a PDF that carries them."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from evalreport.errors import InputError
from evalreport.evidence import WITHHELD
from evalreport.measures.earlier import Earlier
from evalreport.results.serialise import FORMAT
from evalreport.settings import Settings
from evalreport.settings.requirements import Requirement


def read_previous(settings: Settings) -> Earlier | None:
    """From a file or, from Python, an `Evaluation` or its `to_dict()`."""
    given = settings.previous
    if given is None:
        return None
    if not isinstance(given, str):
        return earlier_from(given.to_dict() if hasattr(given, "to_dict") else given, settings, "previous")
    earlier = earlier_from(stored := _stored(given), settings, given)
    for required in on_earlier_slices(settings):
        if required.slices in (stored.get(WITHHELD) or ()):
            raise InputError("previous.withheld", file=given, requirement=required.text)
    return earlier


def on_earlier_slices(settings: Settings) -> list[Requirement]:
    return [one for one in settings.require if one.slices and one.is_change and not settings.baseline]


def earlier_from(results: Any, settings: Settings, file: str) -> Earlier:
    """Slices are kept only where a requirement asks how they changed."""
    if isinstance(results, Mapping) and isinstance(results.get("format"), int) and results["format"] > FORMAT:
        raise InputError("previous.later_format", file=file)
    try:
        return Earlier.read(results, sorted({str(one.slices) for one in on_earlier_slices(settings)}))
    except ValueError:
        raise InputError("previous.not_results", file=file) from None


def _stored(file: str) -> Any:
    try:
        content = Path(file).read_bytes()
    except OSError as error:
        raise InputError("previous.unreadable", file=file, cause=error.strerror) from None
    if content.startswith(b"%PDF"):
        return _attached(file)
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        raise InputError("previous.not_results", file=file) from None


def _attached(file: str) -> object:
    from evalreport.evidence.opening import open_report

    try:
        report = open_report(Path(file))
    except InputError as error:
        cause = {"verify.later_format": "later_format", "verify.no_evidence": "no_evidence"}.get(error.key, "damaged")
        raise InputError(f"previous.{cause}", file=file) from None
    if report.replaced:
        raise InputError("previous.damaged", file=file)
    return report.results
