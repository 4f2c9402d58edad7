"""What `build` tells the person at the terminal: what was read, a short table, and the verdict."""

from evalreport.cli.terminal import Terminal
from evalreport.language.speaker import Speaker
from evalreport.measures.figures import Figures
from evalreport.measures.multiclass.figures import MulticlassFigures
from evalreport.results.run import Results

_AT_OPERATING_POINT = ("recall", "precision", "share_flagged", "cost")
_OVER_CLASSES = ("balanced_accuracy", "macro_f1", "auc")


def give_account(results: Results, terminal: Terminal) -> None:
    speaker, figures, split = results.speaker(), results.figures, results.predictions.split
    say, data = speaker.say, figures.data
    columns = list(dict.fromkeys(model.column or model.name for model in figures.models))
    terminal.show(say("terminal.read", count=data.n, column=data.truth_column, columns=columns))
    if split:
        terminal.show(say("terminal.split", column=split.column, label=split.labels[split.test]))
    if data.dropped:
        terminal.show(say("terminal.dropped", count=data.dropped))
    for name in ("count", "weight", "cluster"):
        if column := getattr(results.settings, name):
            terminal.show(
                say(f"terminal.design.{name}", column=column, size=data.effective_size, clusters=data.clusters)
            )
    (_multiclass if results.predictions.is_multiclass else _binary)(figures, speaker, terminal)
    if results.settings.prevalence:
        terminal.show(say("terminal.sample_rates", share=results.settings.prevalence))
    terminal.show()
    terminal.show(speaker.say_all(results.verdict.statements))
    for found in results.findings:
        terminal.show(say("terminal.finding", message=found.statement))
    for outcome in results.requirements:
        terminal.show(say(outcome.statement))


def _binary(figures: Figures, speaker: Speaker, terminal: Terminal) -> None:
    say, write, data = speaker.say, speaker.write, figures.data
    terminal.show(say("terminal.positive", label=data.positive_label, count=data.positives, share=data.prevalence))
    terminal.show()
    names = [name for name in _AT_OPERATING_POINT if name in figures.models[0].operating_point.metrics]
    terminal.table(
        [say(f"column.{name}") for name in ("model", "auc", "interval", "threshold", *names)],
        [
            [
                model.name,
                write(model.auc, "fine"),
                write(model.auc, "fine_interval"),
                write(model.operating_point.threshold, "threshold"),
                *(write(model.operating_point.metrics[name], "value") for name in names),
            ]
            for model in figures.models
        ],
    )


def _multiclass(figures: MulticlassFigures, speaker: Speaker, terminal: Terminal) -> None:
    say, write, classes = speaker.say, speaker.write, figures.data.classes
    terminal.show(say("terminal.classes", count=len(classes), labels=classes))
    terminal.show()
    terminal.table(
        [say(f"column.{name}") for name in ("model", "accuracy", "interval", *_OVER_CLASSES)],
        [
            [
                model.name,
                write(model.accuracy, "fine"),
                write(model.accuracy, "fine_interval"),
                *(write(getattr(model, name), "fine") for name in _OVER_CLASSES),
            ]
            for model in figures.models
        ],
    )
