"""What reading inferred, and the flags that would read the file otherwise, for the person at the terminal."""

from collections.abc import Iterator

from evalreport.findings.statement import Statement, statement
from evalreport.measures.renumbering import renumberings
from evalreport.results.run import Results
from evalreport.settings.spelling import as_flags
from evalreport.settings.values import renamed_labels


def inferences(results: Results) -> Iterator[Statement]:
    if split := results.predictions.split:
        for label in split.labels:
            if (role := split.roles.get(label, "none")) != "test":  # the test rows have a line of their own
                yield statement(f"terminal.role.{role}", label=label)
    for note in results.predictions.origin.notes:
        if note.code != "own_threshold" or not results.settings.at:
            yield Statement(f"terminal.reading.{note.code}", note.values)
    if results.predictions.origin.repeated_ids:
        yield statement("terminal.repeated_ids")
    for gap in results.predictions.origin.gaps:
        if gap.is_labels and not results.settings.missing:
            yield statement("terminal.unanswered", model=gap.model, count=gap.cases)


def corrections(results: Results) -> Iterator[Statement]:
    """Only those that help when pasted: `--map` renames every model's labels, and only a lone score can be reversed."""
    models, found = results.predictions.models, renumberings(results.measurements)
    renamed = [found.get(model.name) for model in models if not model.is_reversible]
    if renamed and (first := renamed[0]) and all(one and one.labels == first.labels for one in renamed):
        earlier = dict(map(renamed_labels, results.settings.map))
        pairs = first.labels | {old: first.labels.get(new, new) for old, new in earlier.items()}
        flags = as_flags({"map": [f"{old}={new}" for old, new in pairs.items() if old != new or old in earlier]})
        yield statement("terminal.advice.other_map" if earlier else "terminal.advice.map", flags=flags)
    reversed_ = {finding.model for finding in results.findings if finding.code == "worse_than_chance"}
    if names := [m.name for m in models if m.name in reversed_ and m.is_reversible and not m.lower_is_positive]:
        options = {"lower_is_positive": True} if len(names) == len(models) else {"lower_is_positive_for": names}
        yield statement("terminal.advice.reverse", flags=as_flags(options))
