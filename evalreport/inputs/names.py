"""The usual names of columns and of splits, in English and Spanish."""

import re
import unicodedata
from functools import lru_cache

_TRUTH = re.compile(
    r"(y ?)?(true|test|real|obs|observed|actual|verdadero)|y|gt|gold|ground ?truth|respuesta|response|reference|"
    r"((true|actual|real|observed|gold|target|class|y|ground truth) ?)?(labels?|class|target|truth|outcome|y)|"
    r"(true|actual|observed) ?values?|actuals|(valor|variable) (real|observado|objetivo)|observad[oa]|objetivo|"
    r"(clase|etiqueta)( (real|verdadera|observada))?"
)
_TRUTH_WORD = re.compile(
    r"target|actuals?|true|truth|observed|observad[oa]|gold|outcome|label|real|objetivo|etiqueta|gt"
)
_ABOUT_TRUTH = re.compile(
    r"source|type|kind|known|weight|count|index|indexed|idx|group|segment|market|audience|estate|lang|language|"
    r"noise|noisy|quality|missing|available|encoded|lag|prev|previous|is|has|fuente|tipo|grupo"
)
_COHORT = re.compile(r"(data ?)?set|subset|cohort|cohorte|split|fold|sample|muestra|partition|particion|conjunto")
_COUNT = re.compile(r"n|(n |num )?(counts?|cases|casos)|freq(uency)?|frecuencia|recuento|conteo")
_PLACEHOLDER = re.compile(r"-100|-9{2,4}|unlabell?ed|sin etiquetar?")
_NO_CLASS = re.compile(
    r"-\d+|0\.5|\?|unsure|uncertain|unknown|undetermined|abstain|invalid|error|refused|pending|desconocid[oa]|no sé"
)
_PROBABILITY = re.compile(r"prob(a|as|s|abilit(y|ies)|abilidad(es)?)?|y?proba?|predprob|phat")
_PREDICTION = re.compile(r"y?preds?|predict(ed|ions?)?|prediccion(es)?|predich[oa]s?|yhat|hat")
_SCORE = re.compile(r"y?scores?|scored|puntajes?|puntuacion(es)?")
_LOGIT = re.compile(r"logits?|logodds")
_CONFIDENCE = re.compile(r"confidence|confianza")
_OUTPUT = re.compile("|".join(kind.pattern for kind in (_PROBABILITY, _PREDICTION, _SCORE, _LOGIT, _CONFIDENCE)))
_SHORT_OUTPUT = re.compile(r"p( \d+)?|decision (function|values?)|log odds")
_ABOUT_OUTPUT = re.compile(
    r"date|time|timestamp|at|fecha|hora|rank|ranking|deciles?|decil|percentile?|bin|band|bucket|tramo|error|"
    r"correct[oa]?|residual|std|sd|se|lower|upper|threshold|umbral|cutoff|version|count|latency|ms"
)
_MODEL = re.compile(
    r"\w*(boost|forest|bayes|xgb|gbm|regres)\w*|logistica?|trees?|arbol|bosque|svm|svc|knn|neural|glm|glmnet|gbt|"
    r"rf|lr|mlp|nn|nb|dt|gb|lgb|lda|cnn|lstm|bert|logreg|lasso|ridge|ensemble|baseline|champion|challenger"
)
_FILLER = re.compile(r"\d+|\w|model[oe]?|class|clase|label|raw|test|oof|final|old|new|of|de|positive|calibrated")
_VERSION = re.compile(r"old|new|previous|current|before|after|candidate|baseline|viejo|nuevo|antiguo|anterior")
_ANSWER = re.compile(r"answer|response|respuesta|output|verdict|veredicto|decision|guess")
_EXPECTED = re.compile(r"(expected|correct)( (label|class|answer|output|result))?|(\w+ )?esperad[oa]|solution")
_RUN = re.compile(r"version|system|sistema|variant|variante|arm|run|method|metodo|prompt|experiment|seed|repeat")
_MODEL_COLUMN = re.compile(
    r"(nombre (del )?)?(model|modelo|algorithm|algoritmo|classifier|clasificador|learner|estimator|config|wflow)"
    r"( (name|id|type|version))?"
)
_MACHINE = re.compile(r"judge|juez|grader|llm|gpt|ai|ia|auto|model|modelo")
_PERSON = re.compile(r"humans?|human[oa]s?|annotator|anotador|expert|experto|reviewer|revisor")
_ABOUT_SPLIT = re.compile(r"set|data|sample|muestra|is|conjunto|datos|de|es")
_SPLITS = {
    "train": re.compile(r"train(ing)?|trn|entrenamiento|entrenar|entreno"),
    "validation": re.compile(r"val|valid|validate|validation|validacion|dev"),
    "test": re.compile(r"test|testing|tst|prueba|pruebas|testeo"),
    "holdout": re.compile(r"hold ?out|held ?out|evaluacion|eval|evaluation|out of sample|oos"),
    "development": re.compile(r"development|desarrollo|in ?sample|in ?time"),
    "external": re.compile(r"oot|out of time|fuera (del )?tiempo|external|extern[oa]"),
}


def words(name: str) -> list[str]:
    """`Predicción_RF2` and `prediccionRf2` are both prediccion, rf, 2."""
    return list(_words(name))


@lru_cache(2**16)
def _words(name: str) -> list[str]:
    # SPSS Modeler's `$R-churn` is a prediction, and `$RC-churn` the confidence in it.
    name = re.sub(r"^\$([A-Z]|XF)(C?)-", lambda mark: "confidence " if mark[2] else "predicted ", name)
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return re.findall(r"\d+|[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).casefold())


def _has(pattern: re.Pattern[str], name: str) -> bool:
    return any(pattern.fullmatch(word) for word in _words(name))


def _is(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.fullmatch(" ".join(words(name))))


def is_truth(name: str) -> bool:
    return _is(_TRUTH, name)


def may_be_truth(name: str) -> bool:
    """As in `target_dropout` and `churn_real`."""
    parts = words(name)
    says_so = bool(parts) and (parts[0] == "y" or any(_TRUTH_WORD.fullmatch(parts[end]) for end in (0, -1)))
    return says_so and not any(_has(kind, name) for kind in (_ABOUT_TRUTH, _ABOUT_OUTPUT, _OUTPUT, _MACHINE))


def trust(name: str) -> int:
    """1 for a person's judgement, and −1 for a machine's, as in `human` and `judge_label`."""
    return _has(_PERSON, name) - _has(_MACHINE, name)


def is_surely_truth(name: str) -> bool:
    """As `truth` and `actual` are. A `response` or a `label` may be a model's."""
    return is_truth(name) and bool({"truth", "true", "actual", "gold", "observed", "real"} & set(words(name)))


def is_expected(name: str) -> bool:
    """As a test suite calls the truth; but a model's estimate is expected too."""
    return _is(_EXPECTED, name)


def is_answer(name: str) -> bool:
    """As in `answer` and `old_label`, which hold a model's labels if they stand beside its score."""
    says_so = _has(_ANSWER, name) or is_prediction(name)
    return says_so and not (is_surely_truth(name) or is_expected(name) or _has(_ABOUT_OUTPUT, name))


def owner(name: str) -> set[str]:
    """The words that say whose output it is: `old`, in `old_label` and `y_prob_old`."""
    return {word for word in without_output(name) if not is_generic(word) and not _ANSWER.fullmatch(word)} - {"labels"}


def are_named_apart(one: str, other: str) -> bool:
    """Whether the names speak of two models, as `pred_a` and `prob_b` do, or `baseline` and `prediction`."""
    ours, theirs = owner(one), owner(other)
    return bool(ours - theirs and theirs - ours) or any(is_model(w) or _VERSION.fullmatch(w) for w in ours ^ theirs)


def is_rival(name: str, model: str) -> bool:
    """Whether it is no more than the name of another model: `baseline`, `old` beside `new_score`, `v1` beside `v2`."""
    ours, theirs = owner(name), owner(model)
    if ours == theirs or not all(any(kind.fullmatch(w) for kind in (_MODEL, _VERSION, _FILLER)) for w in ours):
        return False
    are_versions = _has(_VERSION, name) and _has(_VERSION, model)
    is_kind = is_model(name) and (len(name) > 2 or is_model(model))  # `lr` is a learning rate too
    return are_versions or is_kind or bool(ours & theirs & {"model", "modelo", "v"})


def is_version(name: str) -> bool:
    """Whether it says no more than which version of a model it is, as `old`, `v2` and `model_b` do."""
    says_so = _has(_VERSION, name) or bool({"model", "modelo", "v"} & set(words(name)))
    return says_so and all(_VERSION.fullmatch(word) or _FILLER.fullmatch(word) for word in words(name))


def is_run(name: str) -> bool:
    """Whether its values may tell one run over the cases from another."""
    return _has(_RUN, name) or is_model_column(name)


def is_count(name: str) -> bool:
    return _is(_COUNT, name)


def is_cohort(name: str) -> bool:
    return _is(_COHORT, name)


def is_indexed(name: str) -> bool:
    """As Spark's `indexedLabel` and `churn_index` are; `label` is its usual name too."""
    return name.casefold() == "label" or (not is_index(name) and bool({"index", "indexed", "idx"} & set(words(name))))


def is_placeholder(label: str) -> bool:
    """Whether it marks a row that nobody labelled, and is never a class."""
    return bool(_PLACEHOLDER.fullmatch(label))


def is_no_class(label: str) -> bool:
    """Whether it usually stands for no answer."""
    return is_placeholder(label) or bool(_NO_CLASS.fullmatch(label))


def without_output(name: str) -> list[str]:
    """What a score's name says that it is about."""
    return [word for word in words(name) if not _OUTPUT.fullmatch(word) and word not in ("p", "of", "de")]


def is_index(name: str) -> bool:
    """A count of the rows, as pandas, R and Weka write one."""
    return bool(
        re.fullmatch(
            r"index|indice|idx|row( ?names?| ids| number| ?index)?|fila|inst|unnamed \d+|index level \d+",
            " ".join(words(name)),
        )
    )


def is_id(name: str) -> bool:
    return bool({"id", "uuid", "identificador"} & set(words(name)))


def is_output(name: str) -> bool:
    """Whether it is the usual name of a score or of a predicted label."""
    return (_has(_OUTPUT, name) or _is(_SHORT_OUTPUT, name)) and not _has(_ABOUT_OUTPUT, name)


def is_probability(name: str) -> bool:
    return _has(_PROBABILITY, name) or words(name)[:1] == ["p"]


def is_prediction(name: str) -> bool:
    """As in `y_pred` and `Scored Labels`, which may well hold labels."""
    says_so = _has(_PREDICTION, name) or bool({"label", "labels", "class", "clase"} & set(words(name)))
    return says_so and not is_probability(name)


def is_logit(name: str) -> bool:
    return _has(_LOGIT, name)


def is_confidence(name: str) -> bool:
    return _has(_CONFIDENCE, name)


def is_model(name: str) -> bool:
    """Whether it names a kind of model."""
    return _has(_MODEL, name)


def is_generic(name: str) -> bool:
    """Whether it says only what kind of output a column holds, and not whose."""
    return all(_OUTPUT.fullmatch(word) or word in ("p", "y", "class", "clase", "label") for word in words(name))


def may_be_feature(name: str) -> bool:
    """`credit_score` may be a model's input; `xgb_score` and `score_2` are not."""
    others = [word for word in words(name) if not _SCORE.fullmatch(word) and not _CONFIDENCE.fullmatch(word)]
    if not _has(_OUTPUT, name) or any(_OUTPUT.fullmatch(word) or _MODEL.fullmatch(word) for word in others):
        return False
    return not all(_FILLER.fullmatch(word) for word in others)


def is_model_column(name: str) -> bool:
    return _is(_MODEL_COLUMN, name)


def is_out_of_time(label: str) -> bool:
    return split_role(label) == "external" and not label.casefold().startswith("ext")


def split_role(label: str) -> str | None:
    """A year or a number beside the name, as in `train_2023` and `1_Training`, changes nothing."""
    said = [word for word in words(label) if not word.isdigit()]
    forms = " ".join(said), " ".join(word for word in said if not _ABOUT_SPLIT.fullmatch(word))
    return next((role for role, pattern in _SPLITS.items() if any(map(pattern.fullmatch, forms))), None)
