"""Ways to read Office files back, which share no code with the writers."""

import io
import re
from html.parser import HTMLParser

import docx
import pptx


def word(content):
    return docx.Document(io.BytesIO(content) if isinstance(content, bytes) else str(content))


def deck(content):
    return pptx.Presentation(io.BytesIO(content) if isinstance(content, bytes) else str(content))


def word_text(document):
    """With that of tables, equations and shapes."""
    return "".join(document.element.body.xpath(".//w:t/text() | .//m:t/text()"))


def slide_text(slide):
    """What the room sees."""
    return "\n".join(
        "".join(text.text or "" for text in paragraph.iter("{*}t")) for paragraph in slide.element.xpath(".//a:p")
    )


def deck_text(slides):
    """With the speaker's notes."""
    return "\n".join(slide_text(slide) + "\n" + slide.notes_slide.notes_text_frame.text for slide in slides.slides)


def rows(table):
    return [[" ".join(cell.text.split()) for cell in row.cells] for row in table.rows]


def slide_tables(slides):
    return [rows(shape.table) for slide in slides.slides for shape in slide.shapes if shape.has_table]


def squeezed(text):
    return re.sub(r"\s", "", text)


def pieces_of_text(markup):
    """Every stretch of text between two tags of the body, in order and without white space."""
    pieces, parser = [], HTMLParser()
    parser.handle_data = pieces.append
    parser.feed(markup.partition("<main>")[2])
    return [squeezed(piece) for piece in pieces if piece.strip()]
