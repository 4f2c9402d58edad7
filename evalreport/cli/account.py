"""What `build` tells the person at the terminal: what was read, a short table, and the verdict."""

from textwrap import fill

from evalreport.cli.reading import corrections, inferences
from evalreport.cli.terminal import Terminal
from evalreport.documents.content.first_page import FirstPage, first_page
from evalreport.documents.content.overview import overview, ranks
from evalreport.documents.tables import printed
from evalreport.language.translator import Translator
from evalreport.measures.data import BinaryData
from evalreport.measures.statistics.estimate import Estimate
from evalreport.results.run import Results

_PEERS_WIDTH = 15  # characters, which leaves about half of a screen of 80 for the names


def give_account(results: Results, terminal: Terminal) -> None:
    translator, measured, split = results.translator(), results.measurements, results.predictions.split
    t, data = translator.translate, measured.data
    columns = list(dict.fromkeys(model.column or model.name for model in measured.models))
    terminal.show(t("terminal.read", count=data.sampled or data.n, column=data.truth_column, columns=columns))
    if data.sampled:
        terminal.show(t("summary.sampled", count=data.sampled, total=data.n))
    if split:
        terminal.show(t("terminal.split", column=split.column, label=split.labels[split.test]))
    for inferred in inferences(results):
        terminal.show(t(inferred))
    ignored = [note.values["count"] for note in data.origin.notes if note.code == "ignored"]
    if data.dropped and [data.dropped] != ignored:
        terminal.show(t("terminal.dropped_in_all" if ignored else "terminal.dropped", count=data.dropped))
    design = {"count": results.settings.count, "weight": results.settings.weight, "cluster": data.origin.cluster_column}
    for name, column in design.items():
        if column:
            terminal.show(t(f"terminal.design.{name}", column=column, size=data.effective_size, clusters=data.clusters))
    if isinstance(data, BinaryData):
        key = "terminal.positive" + "_weighted" * bool(data.effective_size)
        terminal.show(t(key, label=data.positive_label, count=data.positives, share=data.prevalence))
    else:
        key = "terminal.tags" if results.predictions.is_multilabel else "terminal.classes"
        terminal.show(t(key, count=data.true_classes, labels=data.true_labels))
        if results.predictions.is_multilabel and (
            others := [one for one in data.classes if one not in data.true_labels]
        ):
            terminal.show(t("tags.only_given", count=len(others), labels=others))
    terminal.show()
    _table(results, translator, terminal)
    _conclusions(first_page(results), results, translator, terminal)


def _conclusions(page: FirstPage, results: Results, translator: Translator, terminal: Terminal) -> None:
    t, said, decision = translator.translate, translator.translate_all, results.decision
    if results.is_top_tenth:
        terminal.show(t("terminal.top_tenth", model=results.focus))
    if results.settings.prevalence:
        terminal.show(t("summary.restated", share=results.settings.prevalence))
    terminal.show()
    terminal.show(said([page.headline, *page.lead, *filter(None, [decision.difference if decision else None])]))
    if page.checklist:
        terminal.show()
        terminal.show(t("checklist.heading"))
    for row in page.checklist:
        terminal.show(t("terminal.row", mark=row.mark, topic=row.topic, line=said(row.line)))
    if previous := results.previous:
        terminal.show(said([one.statement for one in previous.differences]))
        if previous.has_same_cases:
            terminal.show(t("advice.same_cases"))
    for correction in corrections(results):
        terminal.show(t(correction))
    for key in dict.fromkeys(found.fault.advice for found in results.findings if found.fault.advice):
        if not results.settings.refer:  # each is about --at, which a band does not take
            terminal.show(t(key))
    for outcome in results.requirements if len(results.requirements) > 1 else ():
        terminal.show(said(outcome.words))


def _table(results: Results, translator: Translator, terminal: Terminal) -> None:
    """Only the first metric has its interval, in a column of its own."""
    source, write = overview(results), translator.write
    shown = printed(source, translator)
    main = next((at for at, value in enumerate(source.values[0]) if isinstance(value, Estimate)), 0)
    header = [*shown.headings[: main + 1], translator.translate("column.interval"), *shown.headings[main + 1 :]]
    rows = [
        [
            *(cell.text for cell in row[: main + 1]),
            row[main].interval or write(None),
            *(cell.text for cell in row[main + 1 :]),
        ]
        for row in shown.rows
    ]
    places = ranks(results)
    if not places:
        terminal.table(header, rows)
        return
    header.append(translator.translate("standings.peers"))
    rows = [[f"{s.place}. {row[0]}", *row[1:], s.peers] for s, row in zip(places, rows, strict=True)]
    if not terminal.fits(header, rows):  # then the ranking stands alone, and the other figures follow by place
        terminal.table([*header[:3], header[-1]], [[*row[:3], fill(row[-1], _PEERS_WIDTH)] for row in rows])
        terminal.show(translator.translate("standings.reading"))
        terminal.show()
        by_place = [[str(standing.place), *row[3:-1]] for standing, row in zip(places, rows, strict=True)]
        terminal.table([translator.translate("standings.place"), *header[3:-1]], by_place)
        return
    terminal.table(header, rows)
    terminal.show(translator.translate("standings.reading"))
