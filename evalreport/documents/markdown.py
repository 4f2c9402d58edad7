"""The verdict and the key tables as Markdown."""

from evalreport.results.run import Results


def to_markdown(results: Results) -> str:
    return results.speaker().say_all(results.verdict.statements)
