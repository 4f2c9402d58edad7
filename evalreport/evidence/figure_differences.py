"""Where stored results disagree with the same results computed again, perhaps by another release."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from evalreport.findings.statement import Statement, statement
from evalreport.version import __version__

# Wording, and what is checked apart: the files by their digests, and the findings by their codes.
_LEFT_OUT = ("format", "version", "settings", "message", "reason", "files", "findings", "score_decimals")
_LABELS = ("text", "name", "model", "a", "b", "column", "label", "threshold")  # the keys that tell list items apart
# A conclusion, a gate, an interval or a test: never a count or a measured value.
_CORRECTABLE = re.compile(
    r"^(verdict|decision)\.|^checks|\.cost_difference\.value$|\.(passed|low|high|se|z|(\w+_)?p(_holm)?)$"
)
_RELATIVE, _ABSOLUTE = 1e-6, 1e-9


@dataclass
class Audit:
    """What a comparison of two sets of results found."""

    differences: list[Statement] = field(default_factory=list)
    corrections: list[Statement] = field(default_factory=list)  # differences in what a later release may correct
    remarks: list[Statement] = field(default_factory=list)
    compared: int = 0
    unknown: list[str] = field(default_factory=list)  # paths that this release does not compute
    mended: tuple[str, ...] = ()  # the ends of the paths of figures that an earlier release got wrong on these data


def is_from_earlier_release(stored: Mapping[str, Any]) -> bool:
    then, now = ([int(part) for part in re.findall(r"\d{1,9}", str(v))] for v in (stored.get("version"), __version__))
    return bool(then) and then < now


def audit_figures(
    stored: Mapping[str, Any], found: Mapping[str, Any], *, may_correct: bool = False, mended: tuple[str, ...] = ()
) -> Audit:
    """A key or a finding that only one release has is no difference."""
    audit = Audit(mended=mended)
    _compare(stored, found, "", audit)
    then = _findings(stored)
    # A finding that named no model then may name one now.
    now = [
        one["code"] if one["code"] in then else code
        for one, code in zip(found["findings"], _findings(found), strict=True)
    ]
    audit.corrections += [statement("verify.lost_finding", code=code) for code in then if code not in now]
    if audit.differences or not may_correct:
        audit.differences, audit.corrections = audit.differences + audit.corrections, []
    audit.remarks += [statement("verify.new_finding", code=code) for code in now if code not in then]
    if audit.unknown:
        audit.remarks.append(statement("verify.unchecked", count=len(audit.unknown), paths=audit.unknown))
    return audit


def _compare(stored: Any, found: Any, path: str, audit: Audit) -> None:
    if isinstance(stored, dict) and isinstance(found, dict):
        for key in (key for key in stored if key not in _LEFT_OUT):
            inner = f"{path}.{key}" if path else key
            if key in found:
                _compare(stored[key], found[key], inner, audit)
            else:
                audit.unknown.append(inner)
    elif isinstance(stored, list) and isinstance(found, list):
        if len(stored) != len(found):
            audit.differences.append(statement("verify.length", path=path, stored=len(stored), found=len(found)))
            return
        for index, (one, other) in enumerate(zip(stored, found, strict=True)):
            _compare(one, other, f"{path}[{_label(other) or index}]", audit)
    else:
        audit.compared += 1
        if not _agree(stored, found):
            kind = audit.corrections if _CORRECTABLE.search(path) or path.endswith(audit.mended) else audit.differences
            kind.append(statement("verify.value", path=path, stored=_shown(stored), found=_shown(found)))


def _agree(stored: Any, found: Any) -> bool:
    """Counts are exact, however large."""
    if type(found) is not int and all(
        type(value) is not bool and isinstance(value, int | float) for value in (stored, found)
    ):
        return abs(stored) < 1e308 and math.isclose(stored, found, rel_tol=_RELATIVE, abs_tol=_ABSOLUTE)
    return bool(stored == found)


def _label(item: Any) -> str:
    return ", ".join(str(item[key]) for key in _LABELS if item.get(key) is not None) if isinstance(item, dict) else ""


def _shown(value: Any) -> str:
    """As in the attachment, where the reader may look it up, with enough digits to show a difference."""
    if isinstance(value, dict | list):
        return "{…}" if isinstance(value, dict) else "[…]"
    return f"{value:.8g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def _findings(results: Mapping[str, Any]) -> list[str]:
    return [found["code"] + (f" ({found['model']})" if found.get("model") else "") for found in results["findings"]]
