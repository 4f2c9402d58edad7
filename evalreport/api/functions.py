"""The public functions. Each imports its stages when it is called, so that `import evalreport` is quick."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar, Unpack

from evalreport.api.options import DataOptions, EvaluationOptions, ReportOptions, Source
from evalreport.errors import InputError
from evalreport.settings import DATA, DOCUMENT, EVALUATION, Settings
from evalreport.settings.file import with_config
from evalreport.settings.thresholds import Rule

if TYPE_CHECKING:
    from evalreport.api.document import Report
    from evalreport.api.evaluation import Evaluation
    from evalreport.predictions import Predictions


F = TypeVar("F", bound=Callable[..., object])


def _with_keywords(options: type) -> Callable[[F], F]:
    """Spells out `**options` for `help()` and a notebook's completion, which read no types."""

    def spell_out(function: F) -> F:
        own = inspect.signature(function)
        keywords = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for name, kind in options.__annotations__.items()
        ]
        vars(function)["__signature__"] = own.replace(parameters=[*list(own.parameters.values())[:-1], *keywords])
        return function

    return spell_out


@_with_keywords(DataOptions)
def load(*sources: Source, **options: Unpack[DataOptions]) -> "Predictions":
    """Read predictions from files, or from pandas, polars or PySpark frames.

    Options are the data flags of `evalreport build`, with underscores: `truth="y"`, `score=["a", "b"]`.
    """
    from evalreport.api.questions import naming_arguments
    from evalreport.language.translator import worded_errors

    with worded_errors(options), naming_arguments(options):
        return _read(sources, None, None, options, DATA)[0]


@_with_keywords(EvaluationOptions)
def evaluate(
    data: object, scores: object = None, *, X: object = None, **options: Unpack[EvaluationOptions]
) -> "Evaluation":
    """Measure and compare models.

    Give the true classes and the models: scores or a fitted estimator, or a mapping from names to those. Estimators
    are asked about `X`, whose columns the options may name. Or give only `data`: what `load` returned, a frame, or
    a path. Options are the data and evaluation flags, and `lang`; one that names a column also takes its values.
    """
    from evalreport.api.evaluation import Evaluation
    from evalreport.api.questions import naming_arguments
    from evalreport.evidence.previous import read_previous
    from evalreport.language.translator import Translator, worded_errors
    from evalreport.predictions import Predictions
    from evalreport.results.run import run

    with worded_errors(options), naming_arguments(options):
        if X is not None and scores is None:
            raise InputError("input.features_without_models")
        if isinstance(data, Predictions):
            if scores is not None:
                raise InputError("scores_beside_predictions")
            settings = _updated(Settings().updated(data.origin.options), options, EVALUATION)
        else:
            data, settings = _read([data], scores, X, options, DATA, EVALUATION)
        Translator(settings)
        if not (settings.has_costs or settings.capacity or settings.refer) and all(rule.model for rule in settings.at):
            ruled = {rule.model for rule in settings.at}
            own = (Rule("number", at, name) for name, at in data.origin.thresholds.items() if name not in ruled)
            settings = replace(settings, at=(*settings.at, *own))
        return Evaluation(run(data, settings, earlier=read_previous(settings)))


@_with_keywords(ReportOptions)
def report(evaluation: "Evaluation", **options: Unpack[ReportOptions]) -> "Report":
    """A document of an evaluation, to `save` or to show in a notebook. Options are the document flags."""
    from evalreport.api.document import Report
    from evalreport.api.evaluation import Evaluation
    from evalreport.language.translator import worded_errors

    if not isinstance(evaluation, Evaluation):
        with worded_errors(options):
            raise InputError("not_an_evaluation", kind=type(evaluation).__name__)
    results = evaluation._results
    with worded_errors({"lang": results.settings.lang, **options}):
        return Report(replace(results, settings=_updated(results.settings, options, DOCUMENT)))


def _read(
    sources: Sequence[object], scores: object, features: object, options: Mapping[str, object], *groups: str
) -> tuple["Predictions", Settings]:
    """With the settings, in which a column that reading made has its name."""
    from evalreport.inputs import read, read_arrays
    from evalreport.inputs.objects.arrays import read_with_arrays
    from evalreport.inputs.objects.roles import ROLES, given_arrays
    from evalreport.inputs.objects.spark import is_spark, read_spark

    arrays = given_arrays(options, with_costs=EVALUATION in groups)
    settings = _updated(Settings(), {name: value for name, value in options.items() if name not in arrays}, *groups)
    if any(map(is_spark, [*sources, scores, features, settings.labels])):
        if len(sources) > 1 or not is_spark(sources[0]) or scores is not None or arrays:
            raise InputError("input.spark_alone")
        predictions = read_spark(sources[0], settings)
    elif scores is not None:
        predictions = read_arrays(sources[0], scores, settings, arrays, features)
    else:
        predictions = read_with_arrays(sources, settings, arrays) if arrays else read(sources, settings)
    if prices := predictions.design.prices:
        settings = replace(settings, **prices.columns)  # type: ignore[arg-type]
    return predictions, settings.updated({role: predictions.origin.options.get(role) for role in ROLES})


def _updated(settings: Settings, options: Mapping[str, object], *groups: str) -> Settings:
    return settings.updated(with_config(options, groups), groups)
