"""Fractions on a slide. PowerPoint's equations do not show in other programs, so each gets two cells of a table."""

from dataclasses import replace

from evalreport.documents.writers.office.outline import Cell, Fraction, Paragraph, Run, Table, Text, plain


def has_fraction(text: Text) -> bool:
    return any(isinstance(piece, Fraction) for piece in text)


def formula_table(formula: Paragraph) -> Table:
    """A row for each of its lines."""
    lines: list[Text] = [()]
    for piece in formula.text:
        first, *others = (
            [replace(piece, text=part) for part in piece.text.split("\n")] if isinstance(piece, Run) else [piece]
        )
        lines[-1] += (first,)
        lines += [(other,) for other in others]
    return with_fractions_apart(Table(tuple((Cell(line),) for line in lines), is_ruled=False))


def with_fractions_apart(table: Table) -> Table:
    """Each fraction alone in a cell. A cell with fewer parts than others of its column reaches across the rest."""
    if any(cell.span > 1 for row in table.rows for cell in row):
        return table
    rows = [[_parts(cell) for cell in row] for row in table.rows]
    counts = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def filled(parts: list[Cell], count: int) -> list[Cell]:
        if has_fraction(parts[-1].text):
            return [*parts, *[replace(parts[-1], text=())] * (count - len(parts))]
        return [*parts[:-1], replace(parts[-1], span=count - len(parts) + 1)]

    spread = (tuple(cell for pair in zip(row, counts, strict=True) for cell in filled(*pair)) for row in rows)
    return replace(table, rows=tuple(spread))


def _parts(cell: Cell) -> list[Cell]:
    if not has_fraction(cell.text):
        return [cell]
    parts: list[Text] = [()]
    for piece in cell.text:
        parts += [(piece,), ()] if isinstance(piece, Fraction) else [(*parts.pop(), piece)]
    kept = [part for part in parts if plain(part).strip()]
    return [replace(cell, text=_unbreakable(part), align="center" if has_fraction(part) else "left") for part in kept]


def _unbreakable(text: Text) -> Text:
    runs = [replace(piece, text=piece.text.replace(" ", "\xa0")) if isinstance(piece, Run) else piece for piece in text]
    if isinstance(runs[0], Run):
        runs[0] = replace(runs[0], text=runs[0].text.lstrip())
    if isinstance(runs[-1], Run):
        runs[-1] = replace(runs[-1], text=runs[-1].text.rstrip())
    return tuple(runs)
