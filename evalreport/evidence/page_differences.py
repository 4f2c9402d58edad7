"""Where a PDF's pages disagree with its evidence."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from evalreport.evidence.opening import OpenedReport
from evalreport.evidence.pages import PageRecord
from evalreport.findings.statement import Statement, statement

_MOST_EDITS = 6  # with more, it is another page rather than an edited one
_LONGEST_QUOTE = 140


def page_differences(report: OpenedReport) -> Iterator[Statement]:
    written, shown = report.written, report.shown
    for name in report.replaced:
        yield statement("verify.other_attachment", name=name)
    if len(shown) != len(written):
        yield statement("verify.page_count", found=len(shown), stored=len(written))
    for index, page in enumerate(shown):
        if index < len(written) and page == written[index]:
            continue
        if page in written:
            yield statement("verify.page_moved", page=index + 1, stored=written.index(page) + 1)
        elif index < len(written):
            yield from _edits(index + 1, written[index], page)
    for number, kinds in enumerate(report.covers, 1):
        if kinds:
            yield statement("verify.page_covered", page=number, kinds=kinds)


def _edits(number: int, written: PageRecord, shown: PageRecord) -> Iterator[Statement]:
    steps = SequenceMatcher(None, written.text, shown.text).get_opcodes()
    edits = [(_quote(written.text[a:b]), _quote(shown.text[c:d])) for step, a, b, c, d in steps if step != "equal"]
    if not edits:
        yield statement("verify.page_drawing", page=number)
    elif len(edits) > _MOST_EDITS:
        stored, found = next(filter(all, edits), edits[0])
        yield statement("verify.page_other", page=number, count=len(edits), stored=stored, found=found)
    else:
        for stored, found in edits:
            wording = "text" if stored and found else "added" if found else "removed"
            yield statement(f"verify.page_{wording}", page=number, stored=stored, found=found)


def _quote(runs: Sequence[str]) -> str:
    text = " ".join(runs)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
