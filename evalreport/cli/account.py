"""What `build` tells the person at the terminal: what was read, a short table, and the verdict."""

from textwrap import fill

from evalreport.cli.reading import corrections, inferences
from evalreport.cli.terminal import Terminal
from evalreport.documents.content.overview import overview
from evalreport.findings.narrative.checked_headings import untested
from evalreport.findings.standings import standings
from evalreport.language.translator import Translator
from evalreport.measures.data import BinaryData
from evalreport.results.run import Results

_PEERS_WIDTH = 15  # characters, which leaves about half of a screen of 80 for the names


def give_account(results: Results, terminal: Terminal) -> None:
    translator, measured, split = results.translator(), results.measurements, results.predictions.split
    t, data = translator.translate, measured.data
    columns = list(dict.fromkeys(model.column or model.name for model in measured.models))
    terminal.show(t("terminal.read", count=data.n, column=data.truth_column, columns=columns))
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
        terminal.show(t("terminal.classes", count=data.true_classes, labels=data.true_labels))
    terminal.show()
    _table(results, translator, terminal)
    if results.basis.is_top_tenth:
        terminal.show(t("markdown.top_tenth", model=results.basis.focus))
    if results.settings.prevalence:
        terminal.show(t("requirements.restated", share=results.settings.prevalence))
    terminal.show()
    terminal.show(translator.translate_all(results.verdict.statements))
    if results.decision:
        terminal.show(results.decision_message())
    if since := results.since:
        said = [*since.lead, *since.basis, *filter(None, [since.advice])]
        terminal.show(f"{t(since.heading)}. {translator.translate_all(said)}")
    for caution in results.cautions:
        terminal.show(t("terminal.finding", message=t(caution)))
    if unknown := untested(results.checks):
        terminal.show(t("data.untested", checks=list(map(t, unknown))))
    for correction in corrections(results):
        terminal.show(t(correction))
    codes = [*(found.code for found in results.findings), *["top_tenth"] * results.basis.is_top_tenth]
    for key in dict.fromkeys(f"advice.{code}" for code in codes):
        if translator.has(key):
            terminal.show(t(key))
    for outcome in results.requirements:
        terminal.show(t(outcome.statement))


def _table(results: Results, translator: Translator, terminal: Terminal) -> None:
    """Only the main metric has its interval, in a column of its own."""
    source, write = overview(results, results.ranked), translator.write
    model, main, *others = (column.name for column in source.columns)
    forms = ["threshold" if name == "threshold" else "value" for name in others]
    header = [translator.translate(f"column.{name}") for name in (model, main, "interval", *others)]
    rows = [
        [name, write(figure, "fine"), write(figure, "fine_interval"), *map(write, values, forms)]
        for name, figure, *values in source.values
    ]
    places = standings(results.measurements, results.verdict, results.settings.level)
    if not places:
        terminal.table(header, rows)
        return
    header.append(translator.translate("standings.peers"))
    rows = [[f"{s.place}. {row[0]}", *row[1:], s.peer_ranges] for s, row in zip(places, rows, strict=True)]
    if not terminal.fits(header, rows):  # then the ranking stands alone, and the other figures follow by place
        terminal.table([*header[:3], header[-1]], [[*row[:3], fill(row[-1], _PEERS_WIDTH)] for row in rows])
        terminal.show(translator.translate("standings.reading"))
        terminal.show()
        by_place = [[str(standing.place), *row[3:-1]] for standing, row in zip(places, rows, strict=True)]
        terminal.table([translator.translate("standings.place"), *header[3:-1]], by_place)
        return
    terminal.table(header, rows)
    terminal.show(translator.translate("standings.reading"))
