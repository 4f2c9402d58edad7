"""Where stored results disagree with the same results computed again."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from evalreport.evidence import WITHHELD
from evalreport.findings.statement import Statement, statement

# Wording, and what is checked apart: the files by their digests, and the findings by their codes.
_LEFT_OUT = ("format", "version", "settings", "message", "reason", "files", "findings", "score_decimals", WITHHELD)
_LABELS = ("text", "name", "model", "a", "b", "column", "label", "threshold")  # the keys that tell list items apart
_MEASURED = ("task", "data", "models", "comparisons")  # the rest of the results is concluded from these
# Intervals and tests; what a test picks, as segments are; and what it corrects, as a tuned threshold's saving is.
_INFERRED = re.compile(
    r"low|high|se|z|(\w+_)?p(_holm)?|search|segments|regressions|cost_difference|saving|gain_over_threshold"
)
_IN_EVERY_RELEASE = (*_MEASURED, "auc", "value")  # without which emptied results would match any data
_RELATIVE, _ABSOLUTE = 1e-6, 1e-9


@dataclass
class FigureComparison:
    is_whole: bool  # or of counts and point figures alone, since other releases infer and conclude in other ways
    compared: int = 0
    differences: list[Statement] = field(default_factory=list)
    only_stored: list[str] = field(default_factory=list)  # paths
    only_found: list[str] = field(default_factory=list)

    def add(self, stored: Any, found: Any, path: str) -> None:
        if isinstance(stored, dict) and isinstance(found, dict):
            for key in filter(self._is_compared, stored | found):
                inner = f"{path}.{key}" if path else key
                if key in stored and key in found:
                    self.add(stored[key], found[key], inner)
                elif key in stored:
                    self.only_stored.append(inner)
                elif self.is_whole or key in _IN_EVERY_RELEASE:
                    self.only_found.append(inner)
        elif isinstance(stored, list) and isinstance(found, list):
            if len(stored) != len(found):
                self.differences.append(statement("verify.length", path=path, stored=len(stored), found=len(found)))
                return
            for index, (one, other) in enumerate(zip(stored, found, strict=True)):
                self.add(one, other, f"{path}[{_label(other) or index}]")
        else:
            self.compared += 1
            if not _agree(stored, found):
                values = {"path": path, "stored": _shown(stored), "found": _shown(found)}
                self.differences.append(Statement("verify.value", values))

    def _is_compared(self, key: str) -> bool:
        return key not in _LEFT_OUT and (self.is_whole or not _INFERRED.fullmatch(key))


def compare_figures(stored: Mapping[str, Any], found: Mapping[str, Any]) -> FigureComparison:
    """A stored figure that was not computed again is a difference."""
    comparison = FigureComparison(is_whole=stored["version"] == found["version"])
    if comparison.is_whole:
        then, now = _findings(stored), _findings(found)
        comparison.differences += [statement("verify.lost_finding", code=code) for code in then if code not in now]
        comparison.differences += [statement("verify.missing_finding", code=code) for code in now if code not in then]
    else:
        stored, found = ({key: results[key] for key in _MEASURED if key in results} for results in (stored, found))
    comparison.add(stored, found, "")
    for key, paths in (("verify.unchecked", comparison.only_stored), ("verify.missing", comparison.only_found)):
        if paths:
            comparison.differences.append(statement(key, count=len(paths), paths=paths))
    return comparison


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
