"""The usual names of columns and of splits, in English and Spanish."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache


class Role(Enum):
    """What a column's name says that it is."""

    INDEX = auto()  # a count of the rows
    ID = auto()
    TRUTH = auto()  # and nothing else: `y_true`, `actual`
    LOOSE_TRUTH = auto()  # `label`, `target`, `churn_real`
    OUTPUT = auto()  # `score`, `y_pred`
    LOOSE_OUTPUT = auto()  # or a feature: `risk_score`
    MODEL = auto()  # `forest`
    VERSION = auto()  # `old`, `v2`
    MARK = auto()  # of whether an answer is right
    ANSWER = auto()  # `answer`, `old_label`
    PLAIN = auto()


_TRUTH = re.compile(
    r"(y ?)?(true|real|obs|observed|actuals?|verdadero)|y( ?test)?|gt|gold|(ground ?)?truth|observad[oa]|"
    r"(true|actual|real|observed|gold|ground truth) ?(labels?|class|target|outcome|values?|y)|"
    r"(valor|variable|clase|etiqueta) (real|verdader[oa]|observad[oa])"
)
_LOOSE_TRUTH = re.compile(
    r"((target|class|y) ?)?(labels?|class|target|outcome)|respuesta|response|reference|clase|etiqueta|"
    r"((valor|variable) )?objetivo|dependent variable|expected( (label|class|answer|output|result))?|"
    r"correct (label|class|answer)|(\w+ )?esperad[oa]|solution"
)
_TRUTH_WORD = re.compile(r"target|actuals?|true|truth|observed|observad[oa]|gold|outcome|real|objetivo|gt|y")
_ABOUT_TRUTH = re.compile(
    r"source|type|kind|known|weight|count|index|indexed|group|segment|market|audience|estate|lang|language|"
    r"noise|noisy|quality|missing|available|encoded|lag|prev|previous|is|has|fuente|tipo|grupo"
)
_INDEX = re.compile(r"index|indice|idx|row( ?names?| ids| number| ?index)?|fila|inst|unnamed \d+|index level \d+")
_ID = re.compile(r"id|uuid|identificador")
_PROBABILITY = re.compile(r"prob(a|as|s|abilit(y|ies)|abilidad(es)?)?|y?proba?|predprob|phat")
_PREDICTION = re.compile(r"y?preds?|predict(ed|ions?)?|prediccion(es)?|predich[oa]s?|yhat|fitted|oof")
_SCORE = re.compile(r"y?scores?|scored|puntajes?|puntuacion(es)?")
_LOGIT = re.compile(r"logits?|logodds")
_CONFIDENCE = re.compile(r"conf|confidence|confianza")
_OUTPUT = re.compile("|".join(kind.pattern for kind in (_PROBABILITY, _PREDICTION, _SCORE, _LOGIT, _CONFIDENCE)))
_SHORT_OUTPUT = re.compile(r"p( \d+)?|decision (function|values?)|log odds")
_ABOUT_OUTPUT = re.compile(
    r"date|time|timestamp|at|fecha|hora|rank|ranking|deciles?|decil|percentile?|bin|band|bucket|tramo|error|"
    r"correct[oa]?|residual|std|sd|se|lower|upper|threshold|umbral|cutoff|version|count|latency|ms"
)
_MODEL = re.compile(
    r"\w*(boost|forest|bayes|xgb|gbm|regres)\w*|logistica?|trees?|arbol|bosque|svm|svc|knn|neural|glm|glmnet|gbt|"
    r"rf|lr|mlp|nn|nb|dt|gb|lgb|lda|cnn|lstm|bert|logreg|lasso|ridge|ensemble|baseline|champion|challenger|"
    r"llm|gpt|chatgpt|claude|llama|gemini|mistral|qwen|roberta|distilbert|resnet"
)
_FILLER = re.compile(r"\d+|\w|model[oe]?|class|clase|labels?|raw|test|final|old|new|of|de|positive|calibrated")
_VERSION = re.compile(r"old|new|previous|current|before|after|candidate|viejo|nuevo|antiguo|anterior|modelo?|v")
_ANSWER = re.compile(r"answer|response|respuesta|output|verdict|veredicto|decision|guess|labels?|class|clase")
_MARK = re.compile(
    r"(is |es )?(correct[oa]?|incorrect[oa]?|wrong|right|hit|miss|acierto|(abs |squared )?error|residuals?|residuo|"
    r"(log ?)?loss|misclassified|[tf][pn])"
)
_COUNT = re.compile(r"n|(n |num )?(counts?|cases|casos)|freq(uency)?|frecuencia|recuento|conteo")
_RUN = re.compile(r"version|system|sistema|variant|variante|arm|run|method|metodo|prompt|experiment|seed|repeat")
_MODEL_COLUMN = re.compile(
    r"(nombre (del )?)?(model|modelo|algorithm|algoritmo|classifier|clasificador|learner|estimator|config|wflow)"
    r"( (name|id|type|version))?"
)
_COHORT = re.compile(r"(data ?)?set|subset|cohort|cohorte|split|fold|sample|muestra|partition|particion|conjunto")
_ABOUT_SPLIT = re.compile(r"set|data|sample|muestra|is|conjunto|datos|de|es")
_SPLITS = {
    "train": re.compile(r"train(ing)?|trn|entrenamiento|entrenar|entreno"),
    "validation": re.compile(r"val|valid|validate|validation|validacion|dev"),
    "test": re.compile(r"test|testing|tst|prueba|pruebas|testeo"),
    "holdout": re.compile(r"hold ?out|held ?out|evaluacion|eval|evaluation|out of sample|oos"),
    "development": re.compile(r"development|desarrollo|in ?sample|in ?time"),
    "external": re.compile(r"oot|out of time|fuera (del )?tiempo|external|extern[oa]"),
}


@lru_cache(2**16)
def words(name: str) -> tuple[str, ...]:
    """`Predicción_RF2` and `prediccionRf2` are both prediccion, rf, 2. A `class_id` is a class."""
    # SPSS Modeler's `$R-churn` and SAS's `I_churn` are predictions, and `$RC-churn` the confidence in one.
    name = re.sub(r"^\$([A-Z]|XF)(C?)-|^I_|^_INTO_$", lambda mark: "confidence " if mark[2] else "predicted ", name)
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    spaced = re.sub(r"(?<=[yp])[\W_]hat", "hat", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).casefold())
    return tuple(re.findall(r"\d+|[^\W\d_]+", re.sub(r"(label|class)[\W_]id$", r"\1", spaced)))


def _has(pattern: re.Pattern[str], name: str) -> bool:
    return any(pattern.fullmatch(word) for word in words(name))


def _is(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.fullmatch(" ".join(words(name))))


def role(name: str) -> Role:
    said = words(name)
    if is_index(name) or is_id(name):
        return Role.INDEX if is_index(name) else Role.ID
    if is_truth(name):
        return Role.TRUTH if _is(_TRUTH, name) else Role.LOOSE_TRUTH
    if is_output(name):
        others = [word for word in said if not _SCORE.fullmatch(word) and not _CONFIDENCE.fullmatch(word)]
        is_ours = any(_OUTPUT.fullmatch(word) or _MODEL.fullmatch(word) for word in others)
        is_loose = _has(_OUTPUT, name) and not is_ours and not all(map(_FILLER.fullmatch, others))
        return Role.LOOSE_OUTPUT if is_loose else Role.OUTPUT
    if _is(_MARK, name) or said[-1:] == ("correct",):
        return Role.MARK
    if _has(_ABOUT_OUTPUT, name) or not said:
        return Role.PLAIN
    if said[0] == "p" and not said[1].startswith("val"):
        return Role.LOOSE_OUTPUT
    if any(_TRUTH_WORD.fullmatch(said[end]) for end in (0, -1)) and said[-1] != "y" and not _has(_ABOUT_TRUTH, name):
        return Role.LOOSE_TRUTH
    if is_model(name):
        return Role.MODEL
    if _has(_VERSION, name) and all(_VERSION.fullmatch(word) or _FILLER.fullmatch(word) for word in said):
        return Role.VERSION
    return Role.ANSWER if is_answer(name) else Role.PLAIN


def is_truth(name: str) -> bool:
    return _is(_TRUTH, name) or _is(_LOOSE_TRUTH, name)


def is_answer(name: str) -> bool:
    """As in `y_pred`, `answer` and `Scored Labels`, which may well hold a model's labels."""
    says_so = _has(_ANSWER, name) or _has(_PREDICTION, name)
    return says_so and not (is_probability(name) or _has(_TRUTH_WORD, name.lstrip("yY")) or _has(_ABOUT_OUTPUT, name))


def owner(name: str) -> set[str]:
    """The words that say whose output it is, or what it is about: `old`, in `old_label` and `y_prob_old`."""
    own = {word for word in words(name) if not _OUTPUT.fullmatch(word) and not _ANSWER.fullmatch(word)}
    return own - {"p", "y", "is", "of", "for", "de"}


def are_named_apart(one: str, other: str) -> bool:
    """Whether the names speak of two models, as `pred_a` and `prob_b` do, or `baseline` and `prediction`."""
    ours, theirs = owner(one), owner(other)
    odd = (ours ^ theirs) - {"model", "modelo"}
    return bool(ours - theirs and theirs - ours) or any(is_model(word) or _VERSION.fullmatch(word) for word in odd)


def is_run(name: str) -> bool:
    """Whether its values may tell one run over the cases from another."""
    return _has(_RUN, name) or is_model_column(name)


def is_count(name: str) -> bool:
    return _is(_COUNT, name)


def is_cohort(name: str) -> bool:
    return _is(_COHORT, name)


def is_sex(name: str) -> bool:
    """It has two values and goes with many a prediction, yet is seldom the truth."""
    return words(name) in (("sex",), ("gender",), ("sexo",), ("genero",))


def is_indexed(name: str) -> bool:
    """As Spark's `indexedLabel` and `churn_index` are; `label` is its usual name too."""
    return name.casefold() == "label" or (not is_index(name) and bool({"index", "indexed", "idx"} & set(words(name))))


def is_index(name: str) -> bool:
    """A count of the rows, as pandas, R and Weka write one."""
    return _is(_INDEX, name)


def is_id(name: str) -> bool:
    return _has(_ID, name)


def is_output(name: str) -> bool:
    """Whether it is the usual name of a score or of a predicted label."""
    return (_has(_OUTPUT, name) or _is(_SHORT_OUTPUT, name)) and not _has(_ABOUT_OUTPUT, name)


def is_probability(name: str) -> bool:
    """BigQuery ML's `probs.label` is none."""
    return (_has(_PROBABILITY, name) or words(name)[:1] == ("p",)) and not name.endswith("s.label")


def is_logit(name: str) -> bool:
    return _has(_LOGIT, name)


def is_confidence(name: str) -> bool:
    return _has(_CONFIDENCE, name)


def is_model(name: str) -> bool:
    """Whether it names a kind of model."""
    return _has(_MODEL, name)


def is_model_column(name: str) -> bool:
    return _is(_MODEL_COLUMN, name)


def split_role(label: str) -> str | None:
    """A year or a number beside the name, as in `train_2023` and `1_Training`, changes nothing."""
    said = [word for word in words(label) if not word.isdigit()]
    forms = " ".join(said), " ".join(word for word in said if not _ABOUT_SPLIT.fullmatch(word))
    return next((part for part, pattern in _SPLITS.items() if any(map(pattern.fullmatch, forms))), None)
