"""Where a PDF's pages disagree with its evidence."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from evalreport.evidence import FIRST_RELEASE
from evalreport.evidence.opening import OpenedReport, Page
from evalreport.findings.statement import Statement, statement

_MOST_EDITS = 6  # with more, it is another page rather than an edited one
_LONGEST_QUOTE = 140


def page_differences(report: OpenedReport) -> Iterator[Statement]:
    written, shown = report.written, report.shown
    for name in report.replaced:
        yield statement("verify.other_attachment", name=name)
    if len(shown) != len(written):
        yield statement("verify.page_count", found=len(shown), stored=len(written))
    identities = [page.identity for page in written]
    for index, page in enumerate(shown):
        if index < len(written) and page.identity == identities[index]:
            continue
        if page.identity in identities:
            yield statement("verify.page_moved", page=index + 1, stored=identities.index(page.identity) + 1)
        elif index < len(written):
            yield from _edits(index + 1, written[index], page)
    for number, added in enumerate(report.additions, 1):
        if added.covering:
            yield statement("verify.page_covered", page=number, kinds=added.covering)
    if report.has_active_content:
        yield statement("verify.active_content")


def unchecked_on_pages(report: OpenedReport) -> Iterator[Statement]:
    if not report.has_appearances:
        yield statement("verify.first_record", version=FIRST_RELEASE)
    if pages := [str(number) for number, added in enumerate(report.additions, 1) if added.has_comments]:
        yield statement("verify.comments", count=len(pages), pages=pages)


def _edits(number: int, written: Page, shown: Page) -> Iterator[Statement]:
    then, now = written.record.text, shown.record.text
    steps = SequenceMatcher(None, then, now).get_opcodes()
    edits = [(_quote(then[a:b]), _quote(now[c:d])) for step, a, b, c, d in steps if step != "equal"]
    if not edits:
        is_reframed = written.appearance and shown.appearance and written.appearance.frame != shown.appearance.frame
        yield statement("verify.page_frame" if is_reframed else "verify.page_drawing", page=number)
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
