"""The results as JSON. The keys are a contract: add to them, and never rename or remove one."""

import json

from evalreport.results.binary_json import Json, binary_figures
from evalreport.results.multiclass_json import multiclass_figures
from evalreport.results.run import Results
from evalreport.settings import DATA, EVALUATION
from evalreport.version import __version__

FORMAT = 1


def to_json(results: Results) -> str:
    return json.dumps(to_dict(results), indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def to_dict(results: Results) -> Json:
    speaker, verdict, is_multiclass = results.speaker(), results.verdict, results.predictions.is_multiclass
    return {
        "format": FORMAT,
        "version": __version__,
        "task": "multiclass" if is_multiclass else "binary",
        "settings": results.settings.stored(DATA, EVALUATION),
        "verdict": {
            "code": verdict.code,
            "model": verdict.model,
            "message": speaker.say_all(verdict.statements),
        },
        **(multiclass_figures(results.figures) if is_multiclass else binary_figures(results.figures)),
        "findings": [
            {"code": found.code, "message": speaker.say(found.statement)}
            | ({} if found.model is None else {"model": found.model})
            for found in results.findings
        ],
        "requirements": [{"text": o.text, "model": o.model, "passed": o.passed} for o in results.requirements],
    }
