"""What is said of the change since an earlier report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from evalreport.findings.checks import CODES
from evalreport.findings.statement import Check, Statement, condensed, statement
from evalreport.findings.validation.previous import Previous, Turnover
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.changes import Change


@dataclass(frozen=True)
class ChangeTable:
    model: str
    rows: tuple[Mapping[str, object], ...]
    threshold: Statement | None


@dataclass(frozen=True)
class Since:
    """For the review's section, the terminal and the Markdown alike."""

    heading: Statement  # of the worst change
    lead: tuple[Statement, ...]
    basis: tuple[Statement, ...]
    tables: tuple[ChangeTable, ...]
    findings: tuple[Statement, ...]
    advice: Statement | None


def since(previous: Previous, turnover: Sequence[Turnover], checks: Sequence[Check], order: Sequence[str]) -> Since:
    """`order` opens with the model that the pages are about."""
    names, changes = [name for name in order if name in previous.matches], previous.changes
    statuses = {check.model: check.status for check in checks if check.code == "worse_than_previous"}
    name = min(names, key=lambda name: statuses[name] != "found")
    main = previous.main_change(name)
    values: dict[str, object] = {"model": name, "then": main.then, "now": main.now, "change": main.change}
    values["level"] = previous.settings.level
    if statuses[name] == "found":
        wording = "worse"
    elif previous.is_shown(main):
        wording = "slight" if abs(main.change.value or 0) <= previous.settings.margin else "better"
    else:
        wording = "clear" if statuses[name] == "clear" else "untested"
    lead = [Statement("previous.main" + "_alone" * (main.change.low is None), values)]
    if main.change.value is None:
        wording, lead = "unknown", [statement(f"reason.{main.change.reason}")]
    own = [one for one in changes if one.model == name and one.figure != main.figure and one.p is not None]
    if moved := [statement(f"column.{one.figure}") for one in own if previous.is_shown(one, len(own))]:
        lead.append(statement("previous.others", figures=moved))
    sizes = statement("previous.sizes", then=previous.earlier.n, now=previous.measured.data.n)
    return Since(
        Statement(f"previous.heading.{main.figure}.{wording}", values),
        tuple(lead),
        (sizes, *(difference.statement for difference in previous.differences)),
        tuple(
            ChangeTable(
                name, tuple(change_row(one) for one in changes if one.model == name), _threshold(previous, name)
            )
            for name in names
        ),
        tuple(_findings(turnover, checks, len(previous.measured.models) > 1)) or (statement("previous.findings.same"),),
        statement("advice.same_cases") if previous.same_cases else None,
    )


def change_row(change: Change) -> Mapping[str, object]:
    return vars(change) | {"figure": statement(f"column.{change.figure}")}


def _threshold(previous: Previous, name: str) -> Statement | None:
    model, then = previous.measured.model(name), previous.matches[name].threshold
    now = model.operating_point.threshold if isinstance(model, BinaryModel) else None
    if then is None or now is None:
        return None
    return statement("previous.threshold" + "s" * (then != now), then=then, now=now)


def _findings(turnover: Sequence[Turnover], checks: Sequence[Check], are_several: bool) -> list[Statement]:
    made_now, lines = ("new", "first_checked"), []
    for status in made_now:
        own = {(one.code, one.model) for one in turnover if one.status == status}
        found = [check.finding for check in checks if check.finding and (check.code, check.model) in own]
        lines += [statement(f"previous.findings.{status}", finding=line) for line in condensed(found)]
    for code, status in dict.fromkeys((one.code, one.status) for one in turnover if one.status not in made_now):
        models = [one.model for one in turnover if (one.code, one.status) == (code, status) and one.model]
        key = f"previous.findings.{status}" + "_for" * bool(models and are_several)
        lines.append(statement(key, fault=statement(f"check.{code}") if code in CODES else code, models=models))
    return lines
