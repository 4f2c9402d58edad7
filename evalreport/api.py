"""The public functions. Each imports its stages when it is called, so that `import evalreport` is quick."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from evalreport.errors import InputError
from evalreport.settings import DATA, DOCUMENT, EVALUATION, Settings
from evalreport.settings.file import with_config

if TYPE_CHECKING:
    from evalreport.documents.report import Report
    from evalreport.predictions import Predictions
    from evalreport.results.evaluation import Evaluation


def load(*sources: Any, **options: Any) -> "Predictions":
    """Read predictions from files, or from pandas or polars frames.

    Options are the data flags of `evalreport build`, with underscores: `truth="y"`, `score=["a", "b"]`.
    """
    from evalreport.inputs import read
    from evalreport.language.speaker import worded_errors

    with worded_errors(options):
        return read(sources, _updated(Settings(), options, DATA))


def evaluate(data: Any, scores: Any = None, **options: Any) -> "Evaluation":
    """Measure and compare models.

    Give the true classes and the scores (one sequence, or a mapping from model names to sequences), or only
    `data`: what `load` returned, a frame, or a path. Options are the data and evaluation flags, and `lang`.
    """
    from evalreport.inputs import read, read_arrays
    from evalreport.language.speaker import Speaker, worded_errors
    from evalreport.predictions import Predictions
    from evalreport.results.evaluation import Evaluation
    from evalreport.results.run import run

    with worded_errors(options):
        if isinstance(data, Predictions):
            if scores is not None:
                raise InputError("scores_beside_predictions")
            settings = _updated(Settings().updated(data.origin.options), options, EVALUATION)
        else:
            settings = _updated(Settings(), options, DATA, EVALUATION)
            data = read([data], settings) if scores is None else read_arrays(data, scores, settings)
        Speaker(settings)
        return Evaluation(run(data, settings))


def report(evaluation: "Evaluation", **options: Any) -> "Report":
    """A document of an evaluation, to `save` or to show in a notebook. Options are the document flags."""
    from evalreport.documents.report import Report
    from evalreport.language.speaker import worded_errors

    results = evaluation._results
    with worded_errors({"lang": results.settings.lang, **options}):
        return Report(replace(results, settings=_updated(results.settings, options, DOCUMENT)))


def _updated(settings: Settings, options: Mapping[str, object], *groups: str) -> Settings:
    return settings.updated(with_config(options, groups), groups)
