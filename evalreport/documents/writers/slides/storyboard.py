"""An outline as slides: each heading opens one, and an `aside` is the speaker's.

A report's deck is written as one, with its arrangements. A lesson is read from its pages, and has a slide for each
exhibit.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from evalreport.documents.writers.office.outline import (
    Block,
    Columns,
    Group,
    PageBreak,
    Paragraph,
    Run,
    Table,
    asides_apart,
    has_role,
    leaves,
    plain,
    texts,
)

_ON_THE_COVER = {"masthead", "cover"}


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
    names: frozenset[str]  # of the groups that it stands in
    blocks: list[Block] = field(default_factory=list)


def cover(blocks: Sequence[Block]) -> tuple[list[Block], str]:
    """What the title slide is made from, and its notes."""
    parts = list(_on_the_cover(blocks))
    shown = list(leaves(part for part in parts if not _is_named(part, "aside")))
    return shown, _notes([block for block in leaves(parts) if not has_role(block, "line")])


def messages(blocks: Sequence[Block]) -> list[Message]:
    return [message for passage in _passages(blocks) for message in _messages(passage)]


def answered_messages(questions: Sequence[Block], key: Sequence[Block], label: str) -> list[Message]:
    """Each exercise as the students have it, and then with its answer, which may leave out what was just shown."""
    asked, answered = _passages(questions), _passages(key)
    if len(asked) != len(answered):
        return messages(key)
    told: list[Message] = []
    for question, answer in zip(asked, answered, strict=True):
        told += _messages(question)
        if any(map(_has_answer, answer.blocks)):
            blocks = _for_a_room(answer.blocks)
            choices = tuple(blocks), tuple(filter(_has_answer, blocks))
            told.append(Message(answer.topic, _joined(answer.title, label), choices, _notes(answer.blocks)))
    return told


def _on_the_cover(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Group):
            yield from block.blocks if block.names & _ON_THE_COVER else _on_the_cover(block.blocks)


def _flow(blocks: Sequence[Block], names: frozenset[str]) -> Iterator[tuple[Block, frozenset[str]]]:
    for block in blocks:
        if isinstance(block, Group) and not block.names & {"aside", "arrangement"}:
            if not block.names & _ON_THE_COVER:
                yield from _flow(block.blocks, names | block.names)
        elif not isinstance(block, PageBreak):
            yield block, names


def _passages(blocks: Sequence[Block]) -> list[_Passage]:
    passages = [_Passage("", "", frozenset())]
    label = section = ""
    for block, names in _flow(blocks, frozenset()):
        if not isinstance(block, Paragraph):
            passages[-1].blocks.append(block)
        elif block.role == "topic":
            label = plain(block.text)
        elif block.role in ("h1", "h2") or (block.role == "h3" and "notes" not in names):
            asides, words = asides_apart(block.text)
            topic = _joined(label, *(plain((aside,)).strip() for aside in asides))
            section, label = section if block.role == "h3" else topic, ""
            passages.append(_Passage(topic or section, plain(words).strip(), names))
        else:
            passages[-1].blocks.append(block)
    return [passage for passage in passages if passage.blocks or passage.title]


def _messages(passage: _Passage) -> Iterator[Message]:
    spoken = [block for block in passage.blocks if _is_named(block, "aside")]
    arrangements = [_for_a_room([block]) for block in passage.blocks if _is_named(block, "arrangement")]
    blocks = _for_a_room([block for block in passage.blocks if not _is_named(block, "aside")])
    exhibits = [place for place, block in enumerate(blocks) if _is_exhibit(block)]

    def message(*choices: Sequence[Block], title: str = passage.title) -> Message:
        return Message(passage.topic, title, tuple(map(tuple, choices)), _notes(spoken or passage.blocks))

    if arrangements:
        yield message(*arrangements)
    elif not blocks:  # a heading over other headings
        yield Message("", passage.title, ((Paragraph((Run(passage.topic),), "lead"),),), "")
    elif passage.names & {"exercise", "notes"} or not exhibits:
        yield message(blocks)
    else:
        start = 0
        for place in exhibits:
            exhibit, captions = blocks[place], list(takewhile(lambda b: has_role(b, "caption"), blocks[place + 1 :]))
            end = len(blocks) if place == exhibits[-1] else place + 1 + len(captions)
            choices = [blocks[start:end], [exhibit, *captions]]
            if isinstance(exhibit, Paragraph):  # a formula, which opens with its name
                yield message(*choices, title=f"{passage.title}: {plain(exhibit.text).partition('=')[0].strip()}")
            else:
                is_matrix = isinstance(exhibit, Table) and not exhibit.is_ruled
                yield message(*choices[1:] if is_matrix else choices)
            start = end


def _for_a_room(blocks: Sequence[Block]) -> list[Block]:
    """Out of their groups, without lines to write on."""
    shown: list[Block] = []
    for block in blocks:
        if isinstance(block, Group):
            shown += _for_a_room(block.blocks)
        elif isinstance(block, Columns):
            columns = [tuple(kept) for column in block.columns if (kept := _for_a_room(list(leaves(column))))]
            shown += [replace(block, columns=tuple(columns))] if len(columns) > 1 else list(*columns)
        elif not isinstance(block, Paragraph) or block.text:
            shown.append(block)
    return shown


def _notes(blocks: Sequence[Block]) -> str:
    lines = []
    for block in leaves(blocks):
        if isinstance(block, Table):
            lines += [" | ".join(" ".join(plain(cell.text).split("\n")) for cell in row) for row in block.rows]
        else:
            lines += [plain(text) for text in texts([block]) if text]
    return "\n".join(lines)


def _is_named(block: Block, *names: str) -> bool:
    return isinstance(block, Group) and not block.names.isdisjoint(names)


def _is_exhibit(block: Block) -> bool:
    return not isinstance(block, Paragraph) or block.role == "formula"


def _has_answer(block: Block) -> bool:
    return any(isinstance(run, Run) and run.role == "answer" for text in texts([block]) for run in text)


def _joined(*labels: str) -> str:
    return " · ".join(label for label in labels if label)
