"""The section of mistakes worth reading, which only `--text` fills."""

from evalreport.findings.statement import statement
from evalreport.results.run import Results

_KINDS = {
    "unanimous": "examples.unanimous",
    "confident": "examples.confident",
    "baseline_right": "examples.baseline_right",
    "common": "examples.common",
}


def example_rows(results: Results) -> list[dict[str, object]]:
    """Of the model in focus."""

    def named(label: str | None) -> object:
        return statement("examples.no_answer") if label is None else label or statement("noun.negative_class")

    return [
        {
            "text": one.text,
            "truth": named(one.truth),
            "predicted": named(one.predicted),
            "kind": statement(_KINDS[one.kind]),
        }
        for one in results.model(results.focus).examples or ()
    ]
