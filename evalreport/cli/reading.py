"""What reading inferred, for the person at the terminal."""

from collections.abc import Iterator

from evalreport.findings.statement import Statement, statement
from evalreport.predictions import Predictions


def inferences(predictions: Predictions) -> Iterator[Statement]:
    if split := predictions.split:
        for label in split.labels:
            if (role := split.roles.get(label, "none")) != "test":  # the test rows have a line of their own
                yield statement(f"terminal.role.{role}", label=label)
    for note in predictions.origin.notes:
        if note.code not in ("development", "unknown_answers", "truth"):  # these are said elsewhere
            yield Statement(f"terminal.reading.{note.code}", note.values)
