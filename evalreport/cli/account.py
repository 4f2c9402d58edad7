"""What `build` tells the person at the terminal: what was read, a short table, and the verdict."""

from evalreport.cli.terminal import Terminal
from evalreport.results.run import Results

_AT_OPERATING_POINT = ("recall", "precision", "share_flagged")


def give_account(results: Results, terminal: Terminal) -> None:
    speaker, data, models = results.speaker(), results.figures.data, results.figures.models
    say, write = speaker.say, speaker.write
    terminal.show(say("terminal.read", count=data.n, column=data.truth_column, columns=[m.column for m in models]))
    terminal.show(say("terminal.positive", label=data.positive_label, count=data.positives, share=data.prevalence))
    terminal.show()
    terminal.table(
        [say(f"column.{name}") for name in ("model", "auc", "interval", "threshold", *_AT_OPERATING_POINT)],
        [
            [
                model.name,
                write(model.auc, "fine"),
                write(model.auc, "fine_interval"),
                write(model.operating_point.threshold, "threshold"),
                *(write(model.operating_point.metrics[name], "value") for name in _AT_OPERATING_POINT),
            ]
            for model in models
        ],
    )
    terminal.show()
    terminal.show(speaker.say_all(results.verdict.statements))
    for found in results.findings:
        terminal.show(say("terminal.finding", message=found.statement))
    for outcome in results.requirements:
        terminal.show(say(outcome.statement))
