"""The results as JSON. The keys are a contract: add to them, and never rename or remove one."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from evalreport.measures.statistics.estimate import Estimate
from evalreport.results.records import PUBLISHED, record
from evalreport.results.run import Results
from evalreport.settings import DATA, EVALUATION
from evalreport.version import __version__

FORMAT = 1


def to_json(results: Results) -> str:
    return as_json(to_dict(results))


def as_json(results: Mapping[str, Any]) -> str:
    return json.dumps(results, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def to_dict(results: Results) -> dict[str, Any]:
    translator, verdict, measured = results.translator(), results.verdict, results.measurements
    return {
        "format": FORMAT,
        "version": __version__,
        "task": measured.task.name,
        "settings": results.settings.stored(DATA, EVALUATION),
        "verdict": {
            "code": verdict.code,
            "model": verdict.model,
            "message": translator.translate_all(verdict.claims),
            "cases_needed": verdict.cases_needed,
            **({"cheapest": verdict.cheapest} if results.settings.overhead else {}),
        },
        **_decision(results),
        "data": _plain(measured.data),
        "models": _plain(measured.models),
        "comparisons": _plain(measured.comparisons),
        **({"split_changes": _plain(changes)} if (changes := results.split_changes) else {}),
        **_previous(results),
        "findings": [
            {"code": found.code, "message": translator.translate_all(found.claims)}
            | {key: value for key, value in (("model", found.model), ("column", found.column)) if value is not None}
            for found in results.findings
        ],
        "checks": _plain(results.checks),
        "requirements": _plain(results.requirements),
    }


def _decision(results: Results) -> dict[str, object]:
    if (decision := results.decision) is None:
        return {}
    translator = results.translator()
    return {
        "decision": {
            "code": decision.code,
            "model": decision.model,
            "baseline": decision.baseline,
            "message": translator.translate_all(decision.words),
            "reasons": [{"code": one.code, "message": translator.translate(one.claim)} for one in decision.reasons],
            "threshold": decision.threshold,
        }
    }


def _previous(results: Results) -> dict[str, object]:
    if (previous := results.previous) is None:
        return {}
    t = results.translator().translate
    differences = [{"code": one.code, "message": t(one.statement)} for one in previous.differences]
    lists = {"changes": _plain(previous.changes), "findings": _plain(results.turnover), "differences": differences}
    return {"previous": lists | {"results": previous.earlier.record}}


def _plain(value: object, key: str = "") -> object:
    match value:
        case Estimate():
            extras = ({"reason": value.reason} if value.reason else {}) | ({"se": value.se} if key == "auc" else {})
            return {"value": value.value, "low": value.low, "high": value.high, **extras}
        case Mapping():
            return {name: _plain(item, name) for name, item in value.items()}
        case tuple():
            return list(map(_plain, value))
        case np.ndarray():
            return value.tolist()
    return _plain(record(value)) if type(value) in PUBLISHED else value
