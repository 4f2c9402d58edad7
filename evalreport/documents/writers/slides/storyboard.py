"""Which of an outline's blocks a room sees, under which title. The speaker's notes hold all of them.

Any sentence may qualify the one before, so a slide has a section's prose whole or leaves all of it to the notes.
An exhibit keeps its whole caption.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from evalreport.charts.drawing.canvas import shorten
from evalreport.documents.templating.page import TEXT_WIDTH, ChartRequest
from evalreport.documents.writers.office.outline import (
    Block,
    Cell,
    Columns,
    Group,
    PageBreak,
    Paragraph,
    Run,
    Table,
    Text,
    asides_apart,
    has_role,
    in_one_line,
    leaves,
    plain,
    texts,
    trimmed,
)

_NAME = 42.0  # millimetres for a shortened name, at the size of a chart's labels on paper
_SENTENCE_END = re.compile(r"(?<=[^\s.]{2}[.?!])(?: |$)")
_ON_THE_COVER, _FOR_PAPER = {"masthead", "cover"}, {"contents", "sign-off"}


@dataclass(frozen=True)
class Message:
    """It takes one slide, and goes on to more only if none of its choices of blocks fits on one."""

    topic: str
    title: str
    choices: tuple[tuple[Block, ...], ...]  # the best first
    notes: str


@dataclass
class _Passage:
    """A heading, and what follows it up to the next."""

    topic: str
    title: str
    level: str
    names: frozenset[str]  # of the groups that it stands in
    blocks: list[Block] = field(default_factory=list)


def cover(blocks: Sequence[Block]) -> list[Block]:
    """What the title slide is made from."""
    groups = [block for block in blocks if isinstance(block, Group)]
    return [
        leaf for group in groups for leaf in (leaves([group]) if group.names & _ON_THE_COVER else cover(group.blocks))
    ]


def messages(blocks: Sequence[Block], kind: str) -> list[Message]:
    return [message for passage in _passages(blocks) for message in _messages(passage, kind)]


def answered_messages(questions: Sequence[Block], key: Sequence[Block], kind: str, label: str) -> list[Message]:
    """Each exercise as the students have it, and then with its answer, under `label`."""
    asked, answered = _passages(questions), _passages(key)
    if len(asked) != len(answered):
        return messages(key, kind)
    told: list[Message] = []
    for question, answer in zip(asked, answered, strict=True):
        told += _messages(question, kind)
        if any(isinstance(run, Run) and run.role == "answer" for text in texts(answer.blocks) for run in text):
            told += _messages(replace(answer, topic=_joined(answer.topic, label)), kind)
    return told


def notes(blocks: Sequence[Block]) -> str:
    lines = []
    for block in leaves(blocks):
        if isinstance(block, Table):
            lines += [" | ".join(" ".join(plain(cell.text).split("\n")) for cell in row) for row in block.rows]
        else:
            lines += [plain(text) for text in texts([block]) if text]
    return "\n".join(lines)


def sentences(text: Text) -> list[Text]:
    found: list[Text] = [()]
    for piece in text:
        if not isinstance(piece, Run):
            found[-1] += (piece,)
            continue
        ends = [end.end() for end in _SENTENCE_END.finditer(piece.text)]
        for start, end in zip([0, *ends], [*ends, None], strict=True):
            found[-1] += (replace(piece, text=piece.text[start:end]),)
            found += [()] * (end is not None)
    return [sentence for sentence in found if plain(sentence)]


def _walk(blocks: Sequence[Block], names: frozenset[str]) -> Iterator[tuple[Block, frozenset[str]]]:
    for block in blocks:
        if isinstance(block, Group) and not block.names & (_ON_THE_COVER | _FOR_PAPER):
            yield from _walk(block.blocks, names | block.names)
        elif not isinstance(block, Group | PageBreak):
            yield block, names


def _passages(blocks: Sequence[Block]) -> list[_Passage]:
    passages = [_Passage("", "", "", frozenset())]
    label = section = ""
    for block, names in _walk(blocks, frozenset()):
        last = passages[-1]
        if not isinstance(block, Paragraph):
            last.blocks.append(block)
        elif block.role == "topic":
            label = plain(block.text)
        elif block.role in ("h1", "h2") or (block.role == "h3" and "method" not in names):
            asides, words = asides_apart(block.text)
            title, topic = plain(words).strip(), _joined(label, *(plain((aside,)).strip() for aside in asides))
            section, label = section if block.role == "h3" else topic, ""
            passages.append(_Passage(topic or section, title, block.role, names))
        elif block.role == "caution" and last.level != "caution":  # it is never left to the notes
            opening = tuple(takewhile(lambda piece: isinstance(piece, Run) and piece.bold, block.text))
            opening = opening if len(opening) < len(block.text) else ()
            first = replace(block, text=trimmed(block.text[len(opening) :]))
            passages.append(_Passage(last.topic, plain(opening).rstrip(".: ") or last.title, "caution", names, [first]))
        else:
            last.blocks.append(block)
    return [passage for passage in passages if passage.blocks or passage.level]


def _messages(passage: _Passage, kind: str) -> Iterator[Message]:
    blocks = [shown for block in passage.blocks for shown in _for_a_room(block)]
    exhibits = [place for place, block in enumerate(blocks) if _is_exhibit(block)]
    is_report, is_method = kind in ("summary", "review"), "method" in passage.names
    is_whole = (
        "notes" in passage.names
        or passage.level in ("h1", "caution")
        or not (is_report or (kind == "handout" and "exercise" not in passage.names))
    )

    def message(*choices: Sequence[Block]) -> Message:
        shown = dict.fromkeys(tuple(map(_unnumbered, choice)) for choice in choices)
        return Message(passage.topic, passage.title, tuple(shown), notes(passage.blocks))

    if not blocks:  # a heading over other headings
        yield Message("", passage.title, ((Paragraph((Run(passage.topic),), "lead"),),), "")
    elif is_method:
        yield message(blocks[:3], blocks[:2], _as_points(blocks[:1]))
    elif is_whole or not exhibits:
        yield message(blocks if is_whole or len(blocks) > 2 or has_role(blocks[0], "item") else _as_points(blocks))
    elif is_report and "summary" not in passage.names:
        yield message(*_section(blocks, exhibits))
    else:
        start = 0
        for place in exhibits:
            end = len(blocks) if place == exhibits[-1] else place + 1 + len(_captions(blocks, place))
            yield message(*_arrangements(blocks[start:place], blocks[place], blocks[place + 1 : end]))
            start = end


def _as_points(blocks: Sequence[Block]) -> list[Block]:
    """Each sentence on its own, for a slide that has nothing else."""
    return [
        point
        for block in blocks
        for point in (
            [replace(block, text=trimmed(text)) for text in sentences(block.text)]
            if isinstance(block, Paragraph)
            else [block]
        )
    ]


def _captions(blocks: Sequence[Block], place: int) -> list[Block]:
    return list(takewhile(lambda block: has_role(block, "caption"), blocks[place + 1 :]))


def _section(blocks: Sequence[Block], exhibits: Sequence[int]) -> list[list[Block]]:
    """Its first chart, or else its first table. A chart of half the width has the models' main figure beside it."""
    charted = [place for place in exhibits if any(isinstance(leaf, ChartRequest) for leaf in leaves([blocks[place]]))]
    place = (charted or exhibits)[0]
    exhibit, captions = blocks[place], _captions(blocks, place)
    before = [block for block in blocks[:place] if not _is_exhibit(block) and not has_role(block, "caption", "h4")]
    closing = [block for block in blocks[exhibits[-1] + 1 :] if not has_role(block, "caption")]
    first, table = next(leaves([exhibit])), next((block for block in blocks if isinstance(block, Table)), None)
    if (
        isinstance(exhibit, Columns)
        and isinstance(first, ChartRequest)
        and isinstance(table, Table)
        and _is_by_model(table)
    ):
        key, prose = replace(table, rows=tuple(row[:2] for row in table.rows)), [*before, *closing]
        return [[Columns(((first,), beside))] for beside in ((key, *prose), (key,), (_compact(key),))]
    label = [block for block in blocks[:place][-1:] if has_role(block, "h4")]
    if label:  # one of a series, which may have one caption after its last
        captions += [] if any(map(_label_length, captions)) else list(filter(_label_length, blocks[place + 1 :]))[:1]
    choices = _arrangements([*before, *label], exhibit, [*captions, *closing]) + _arrangements(label, exhibit, captions)
    return [*choices, [_compact(block) if isinstance(block, Table) else block for block in choices[-1]]]


def _compact(table: Table) -> Table:
    """With models' names shortened as charts shorten them, and in a matrix, each cell's first line alone."""
    names = {plain(cell.text) for row in table.rows[table.header_rows :] for cell in row if cell.is_model}

    def compact(cell: Cell) -> Cell:
        runs = in_one_line(cell.text)
        if cell.is_model and (name := plain(runs)) in names and runs:
            return replace(cell, text=(replace(runs[0], text=shorten(name, _NAME, among=names)),))
        first_line = tuple(takewhile(lambda run: "\n" not in run.text, runs))
        return cell if table.is_ruled else replace(cell, text=first_line)

    return replace(table, rows=tuple(tuple(map(compact, row)) for row in table.rows))


def _arrangements(before: Sequence[Block], exhibit: Block, after: Sequence[Block]) -> list[list[Block]]:
    """A chart of half the width has its words beside it, if they fit there."""
    stacked, words = [*before, exhibit, *after], tuple(map(_unnumbered, (*before, *after)))
    if words and isinstance(exhibit, ChartRequest) and exhibit.width < TEXT_WIDTH / 1.5:
        return [[Columns(((exhibit,), words))], stacked]
    return [stacked]


def _label_length(block: Block) -> int:
    """How many of a caption's pieces its label takes, such as "Table 3."; 0 for any other block."""
    pieces = enumerate(block.text if isinstance(block, Paragraph) else ())
    return next((at + 2 for at, piece in pieces if isinstance(piece, Run) and piece.role.endswith("-number")), 0)


def _unnumbered(block: Block) -> Block:
    length = _label_length(block)
    return replace(block, text=trimmed(block.text[length:])) if length and isinstance(block, Paragraph) else block


def _for_a_room(block: Block) -> list[Block]:
    """Without lines to write on, and in two columns at most."""
    if isinstance(block, Paragraph):
        return [block] if block.text else []
    if not isinstance(block, Columns):
        return [block]
    columns = [
        tuple(_unnumbered(shown) for leaf in leaves(column) for shown in _for_a_room(leaf)) for column in block.columns
    ]
    tables = [table for column in columns[1:] for table in column if isinstance(table, Table) and not table.header_rows]
    if len(tables) == len(columns) - 1 == sum(map(len, columns[1:])) and len({table.columns for table in tables}) == 1:
        columns[1:] = [(replace(tables[0], rows=tuple(row for table in tables for row in table.rows)),)]
    columns = [column for column in columns if column]
    return [replace(block, columns=tuple(columns))] if len(columns) > 1 else list(*columns)


def _is_exhibit(block: Block) -> bool:
    return not isinstance(block, Paragraph) or block.role == "formula"


def _is_by_model(table: Table) -> bool:
    return table.columns > 1 and all(row[0].is_model and not row[1].is_model for row in table.rows)


def _joined(*labels: str) -> str:
    return " · ".join(label for label in labels if label)
