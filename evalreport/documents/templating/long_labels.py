"""Labels too long for a page, shortened wherever its text holds them. The JSON and exported tables keep them whole."""

import html
import re
from collections.abc import Iterable, Iterator

from evalreport.findings.names import short_names
from evalreport.predictions import Predictions

LONGEST = 150  # characters; the time to lay out a table's cell grows with the square of its length
# Users' text has no `<`, which is escaped, so the last group is text between two tags.
_MARKUP = re.compile(rf"<(script|style)\b.*?</\1>|<[^>]*>|([^<]{{{LONGEST},}})", re.S)


def with_short_labels(markup: str, predictions: Predictions) -> str:
    """It works on the finished markup, so that no template, sentence or table can miss a label."""
    short = shortened(_labels(predictions))

    def replaced(found: re.Match[str]) -> str:
        if not found[2]:
            return found[0]
        text = html.unescape(found[2])
        for label, brief in short.items():
            text = text.replace(label, brief)
        return html.escape(text)

    return _MARKUP.sub(replaced, markup) if short else markup


def shortened(labels: Iterable[str]) -> dict[str, str]:
    """Each long one with its short form, the longest first, since it may hold another.

    Those that no few words tell apart are numbered, in the order of the alphabet.
    """
    short = short_names(frozenset(labels))
    long = sorted((label for label in short if len(label) > LONGEST), key=lambda label: (-len(label), label))
    numbers = {label: number for number, label in enumerate(sorted(one for one in long if short[one] == one), 1)}
    return {label: f"{label[:30]}… ({numbers[label]})" if label in numbers else short[label] for label in long}


def _labels(read: Predictions) -> Iterator[str]:
    yield from (*read.classes, read.origin.truth_column)
    for model in read.models:
        yield from (model.name, model.column)
    for factor in (*read.groups, read.period, read.fold, read.split, read.grade, *read.features):
        if factor:
            yield from (factor.column, *(factor.labels or ()))
