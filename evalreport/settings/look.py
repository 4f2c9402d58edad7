"""The text of `--accent`."""

from evalreport.settings.values import text


def colour(value: object) -> str:
    return text(value)
