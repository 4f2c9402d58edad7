"""What is said of the change since an earlier report."""

from collections.abc import Mapping
from dataclasses import dataclass

from evalreport.findings.claim import Figure, Words, holding
from evalreport.findings.claims.decision import Bettered, WasAndIs
from evalreport.findings.faults import CODES
from evalreport.findings.statement import Statement, statement
from evalreport.measures.changes import Change
from evalreport.results.run import Results

_TURNS = {
    "new": "previous.findings.new",
    "first_checked": "previous.findings.first_checked",
    "gone": "previous.findings.gone",
    "unchecked": "previous.findings.unchecked",
}


@dataclass(frozen=True)
class Since:
    """For the review's section, the terminal and the Markdown alike."""

    heading: Words  # unless a model has got worse
    differences: tuple[Statement, ...]
    rows: tuple[Mapping[str, object], ...]
    findings: tuple[Statement, ...]


def since(results: Results) -> Since | None:
    if (previous := results.previous) is None:
        return None
    names = [name for name in results.focus_first if name in previous.matches]
    main = names[0], *previous.figures(names[0], previous.main_change(names[0]).figure)
    rows = tuple(
        change_row(one, *previous.figures(name, one.figure))
        for name in names
        for one in previous.changes
        if one.model == name
    )
    turned = [one for one in results.turnover if one.code in CODES]
    findings = [
        statement(key, codes=[statement("previous.findings.fault", code=code) for code in codes])
        for status, key in _TURNS.items()
        if (codes := list(dict.fromkeys(one.code for one in turned if one.status == status)))
    ]
    heading = holding(results, Bettered(*main), WasAndIs(*main))[0]
    return Since(heading, tuple(one.statement for one in previous.differences), rows, tuple(findings))


def change_row(change: Change, then: Figure, now: Figure) -> Mapping[str, object]:
    figures = {"then": then, "now": now, "change": Figure(change.figure, change.change, is_difference=True)}
    return vars(change) | figures | {"figure": statement("requirements.figure", name=change.figure)}
