"""How each model's scores were read, and how its threshold came about."""

from dataclasses import dataclass

from evalreport.findings.statement import Statement, statement
from evalreport.measures.model import ModelEvaluation
from evalreport.settings import Settings


@dataclass(frozen=True)
class Description:
    model: str
    scale: Statement
    flagged_when: Statement
    chosen_by: Statement


def describe(model: ModelEvaluation, settings: Settings) -> Description:
    choice = model.choice
    sign = "><≥≤"[model.lower_is_positive + 2 * settings.inclusive]
    is_usual = choice.is_default and choice.rule.name == "number"
    return Description(
        model.name,
        statement("data.scale.probability" if model.is_probability else "data.scale.raw"),
        statement("data.flagged_when", sign=sign, threshold=choice.threshold),
        statement("rule.default" if is_usual else f"rule.{choice.rule.name}", target=choice.rule.target),
    )
