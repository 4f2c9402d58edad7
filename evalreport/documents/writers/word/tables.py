"""Tables as WordprocessingML."""

from collections.abc import Sequence
from dataclasses import replace

from evalreport.documents.writers.office.measuring import Ruler, placed
from evalreport.documents.writers.office.outline import Cell, Run, Table
from evalreport.documents.writers.word.styles import twips
from evalreport.documents.writers.word.text import TextWriter

_MOST_ROWS_TOGETHER = 14
_SMALLEST = 6.0  # points


def table_of(style: str, widths: Sequence[float], rows: str, borders: str = "", *, has_header: bool = False) -> str:
    grid = "".join(f'<w:gridCol w:w="{twips(width)}"/>' for width in widths)
    look = f'w:val="{"0620" if has_header else "0600"}" w:firstRow="{has_header:d}" w:noHBand="1" w:noVBand="1"'
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/><w:tblW w:w="{twips(sum(widths))}" w:type="dxa"/>'
        f'{borders and f"<w:tblBorders>{borders}</w:tblBorders>"}<w:tblLayout w:type="fixed"/><w:tblLook {look}/>'
        f"</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"
    )


def cell_of(width: float, properties: str, content: str) -> str:
    return f'<w:tc><w:tcPr><w:tcW w:w="{twips(width)}" w:type="dxa"/>{properties}</w:tcPr>{content}</w:tc>'


def data_table(table: Table, room: float, ruler: Ruler, text: TextWriter, *, keeps_next: bool) -> str:
    """A short table stays on one page. A long one repeats its header, and takes its last rows to its caption."""
    table, styles = ruler.fitted(table, room), text.styles
    usual = ruler.size
    while sum(ruler.least_widths(table)) > room and ruler.size > _SMALLEST:  # rather than break a number or a word
        ruler = replace(ruler, size=ruler.size - 0.5)
    widths, count = ruler.column_widths(table, room), len(table.rows)

    def cell(source: Cell, column: int, row: int) -> str:
        is_kept = count <= _MOST_ROWS_TOGETHER or row <= table.header_rows or row >= count - 2
        keep = "<w:keepNext/>" * (is_kept and (keeps_next or row < count - 1))
        shade = styles.colours.get(source.fill, source.fill)
        properties = (
            f'<w:gridSpan w:val="{source.span}"/>' * (source.span > 1)
            + f'<w:shd w:val="clear" w:color="auto" w:fill="{shade}"/>' * bool(source.fill)
            + f'<w:vAlign w:val="{"bottom" if row < table.header_rows else "center"}"/>'
        )
        indent = f'<w:ind w:left="{twips(source.indent)}"/>' * bool(source.indent)
        layout = f'<w:pPr><w:pStyle w:val="{styles["cell"]}"/>{keep}{indent}<w:jc w:val="{source.align}"/></w:pPr>'
        scale = ruler.size / usual
        words = tuple(replace(run, scale=run.scale * scale) if isinstance(run, Run) else run for run in source.text)
        content = f"<w:p>{layout}{text.write(words, usual)}</w:p>"
        return cell_of(sum(widths[column : column + source.span]), properties, content)

    height = f'<w:trHeight w:val="{twips(table.row_height)}"/>' * bool(table.row_height)
    rows = "".join(
        f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' if number < table.header_rows else height}</w:trPr>"
        f"{''.join(cell(source, column, number) for column, source in placed(row))}</w:tr>"
        for number, row in enumerate(table.rows)
    )
    return table_of(styles["ruled" if table.is_ruled else "matrix"], widths, rows, has_header=table.header_rows > 0)
