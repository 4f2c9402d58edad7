"""Results as Markdown, ready for the docs."""

from collections.abc import Iterable, Sequence


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> None:
    """The first `labels` columns are text, and the rest figures. Each row shows as soon as it is ready."""
    print("| " + " | ".join(header) + " |")
    print("|" + "---|" * labels + "--:|" * (len(header) - labels))
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
    print()
