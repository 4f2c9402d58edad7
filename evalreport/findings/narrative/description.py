"""How each model's scores were read, and how its threshold came about."""

from dataclasses import dataclass

from evalreport.findings.statement import Statement, statement
from evalreport.measures.binary.model import BinaryModel
from evalreport.settings import Settings


@dataclass(frozen=True)
class Description:
    model: str
    scale: Statement
    flagged_when: Statement
    chosen_by: Statement


def describe(model: BinaryModel, settings: Settings) -> Description:
    choice = model.choice
    sign = "><≥≤"[model.lower_is_positive + 2 * settings.inclusive]
    rule = statement("rule.default" if choice.is_arbitrary else f"rule.{choice.rule.name}", target=choice.rule.target)
    scale = "labels" if model.is_labels else "probability" if model.is_probability else "raw"
    return Description(
        model.name,
        statement(f"data.scale.{scale}"),
        statement(
            "data.flagged_by_label" if model.is_labels else "data.flagged_when", sign=sign, threshold=choice.threshold
        ),
        statement("rule.on_validation", rule=rule) if choice.tuned_on == "validation" else rule,
    )
