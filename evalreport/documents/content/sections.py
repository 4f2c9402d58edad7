"""The values that a review or a summary sees: those of any task, and those of its own."""

from evalreport.documents.content.comparison import comparison
from evalreport.documents.content.examples import example_rows
from evalreport.documents.content.first_page import first_page
from evalreport.documents.content.overview import main_figures, ranks, referral_columns, side_by_side
from evalreport.documents.content.policy import policy_section
from evalreport.documents.content.segments import segment_section
from evalreport.documents.content.since import change_row, since
from evalreport.documents.content.slices import slice_tables
from evalreport.documents.content.tasks import presenter
from evalreport.documents.content.told import told
from evalreport.findings.checks.slices import DRIFT
from evalreport.findings.claim import Figure, Words, holding
from evalreport.findings.claims.decision import AllMet, OthersFail
from evalreport.findings.conclusions import PER
from evalreport.measures.slices.slice import KINDS, spread
from evalreport.results.run import Results


def section_context(results: Results) -> dict[str, object]:
    measured, leader = results.measurements, results.model(results.focus)
    main, lines = leader.main_metric, told(results)
    return {
        "models": results.ranked,
        "leader": leader,  # it leads the pages
        "shown_models": results.shown,
        "subjects": measured.in_order(results.subjects),
        "task": measured.task,
        "criterion": measured.criterion,
        "full": bool(results.settings.sections),  # sections that are asked for by name hold all that they have
        "per": PER,
        "summary": first_page(results),
        "cases": presenter(results).cases(results),
        "told": lines,
        "main_figures": main_figures(results),
        "side_by_side": side_by_side(results),
        "examples": example_rows(results),
        "requirements_heading": _requirements_heading(results),
        "policy": policy_section(results),
        "referral_columns": referral_columns(results),
        "since": since(results),
        "comparison": comparison(results, lines["comparison"]),
        "ranks": ranks(results),
        "is_tuned": any(one.code == "threshold_tuned_on_test" for one in results.findings),
        "segments": segment_section(measured.in_order(results.focus_first), results.settings),
        "slices": {kind: slice_tables(results, kind) for kind in KINDS},
        "fold_spreads": [
            (m.name, found) for m in results.ranked if (found := spread(p.all_metrics[main] for p in m.folds))
        ],
        "split_changes": _split_changes(results),
        "trained": any(part.role == "train" for part in leader.splits),
        "dated_periods": sum(bool(part.label) for part in leader.periods),
        "drift": DRIFT,
    } | presenter(results).context(results)


def _requirements_heading(results: Results) -> Words:
    failing = tuple(name for name in results.focus_first if results.failure(name))
    return holding(results, AllMet(), OthersFail(failing, len(failing)))[0]


def _split_changes(results: Results) -> list[object]:
    parts = {part.label: part for part in results.model(results.focus).splits}
    train = next((part for part in parts.values() if part.role == "train"), None)
    return [
        change_row(one, *(Figure(one.figure, part.metrics[one.figure]) for part in (train, parts[one.split or ""])))
        for one in results.split_changes
        if train and one.model == results.focus
    ]
