"""Keeping out of a PDF's attachments the slices that its pages do not show.

A slice is a group, period, fold, split, grade or segment. It is shown when a row of one of the document's tables holds
its name, its size and one of its figures. That asks nothing of sections or templates, and in doubt it withholds.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import TYPE_CHECKING, Any

from evalreport.evidence import WITHHELD
from evalreport.findings.claim import Figure
from evalreport.findings.statement import Statement
from evalreport.measures.statistics.estimate import Estimate

if TYPE_CHECKING:
    from evalreport.documents.tables import Table

Name = tuple[str, str]  # of a slice, for every model alike


def as_shown(results: Mapping[str, Any], tables: Iterable["Table"], text: Iterable[str]) -> dict[str, Any]:
    """The results without the slices that no table shows, nor any message that is not in `text` and so may name one."""
    rows: defaultdict[object, set[int]] = defaultdict(set)  # by each value that they hold
    for number, row in enumerate(row for table in tables for row in table.values):
        for value in _held(row):
            rows[value].add(number)
    shown = {name for name, entry in _slices(results) if _is_shown(entry, rows)}
    kept = _with_only(results, shown)
    return _unworded(kept, letters("".join(text))) if WITHHELD in kept else kept


def like(results: Mapping[str, Any], attached: Mapping[str, Any]) -> dict[str, Any]:
    """Results without the slices that an attachment withheld. It must still have every other."""
    shown = {name for name, _ in _slices(attached)}
    withheld = attached.get(WITHHELD, ())
    return _with_only(results, shown | {name for name, _ in _slices(results, but=withheld)})


def letters(text: str) -> str:
    """A text whatever its line breaks and capitals."""
    return "".join(text.casefold().split())


def _name(kind: str, entry: object) -> Name | None:
    """Of the slice that an entry of the list `kind` is about."""
    if not isinstance(entry, dict):
        return None
    if "conditions" in entry:
        return kind, str(entry["conditions"])
    if kind in ("splits", "split_changes"):
        return "splits", str(entry.get("label", entry.get("split")))
    if "label" in entry and ("column" in entry or kind == "grades"):
        return str(entry.get("column", kind)), str(entry["label"])
    return None


def _slices(value: object, kind: str = "", but: Sequence[str] = ()) -> Iterator[tuple[Name, Any]]:
    if isinstance(value, Mapping):
        for key in value.keys() - set(but):
            yield from _slices(value[key], key, but)
    elif isinstance(value, list):
        for entry in value:
            yield from [(name, entry)] if (name := _name(kind, entry)) else _slices(entry, "", but)


def _with_only(results: Mapping[str, Any], shown: Set[Name]) -> dict[str, Any]:
    shortened: set[str] = set()

    def kept(value: object, kind: str, is_earlier: bool) -> Any:
        if isinstance(value, Mapping):
            return {key: kept(inner, key, is_earlier or key == "previous") for key, inner in value.items()}
        if not isinstance(value, list):
            return value
        entries = [kept(one, "", is_earlier) for one in value if not (name := _name(kind, one)) or name in shown]
        if len(entries) < len(value):
            shortened.add("previous" if is_earlier else kind)
        return entries

    left: dict[str, Any] = kept(results, "", False)
    return left | {WITHHELD: sorted(shortened)} if shortened else left


def _held(values: Iterable[object]) -> Iterator[object]:
    for value in values:
        if isinstance(value, Statement):
            yield from _held(value.values.values())
        elif isinstance(value, Estimate | Figure):
            yield value.value
        elif isinstance(value, str | int | float):
            yield value


def _is_shown(entry: Mapping[str, Any], rows: defaultdict[object, set[int]]) -> bool:
    if "n" not in entry:
        return False
    its_own = rows[entry["n"]] & rows[entry.get("label") or entry["n"]]
    figures = (one["value"] if isinstance(one, dict) else one for one in entry.values() if _is_figure(one))
    return any(its_own & rows[figure] for figure in figures)


def _is_figure(value: object) -> bool:
    return isinstance(value, float) or (isinstance(value, dict) and "value" in value)


def _unworded(value: Any, printed: str) -> Any:
    if isinstance(value, list):
        return [_unworded(entry, printed) for entry in value]
    if not isinstance(value, dict):
        return value
    unsaid = {"message": ""} if letters(value.get("message", "")) not in printed else {}
    return {key: _unworded(inner, printed) for key, inner in value.items()} | unsaid
