"""Ways to read Office files back, which share no code with the writers."""

import io
import posixpath
import re
import zipfile
from html.parser import HTMLParser
from xml.etree import ElementTree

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


def titles(slides):
    return [slide.shapes.title.text for slide in slides.slides]


def package_faults(file):
    """Parts that are stored twice, targets that are missing, and ids that lead nowhere or to the wrong kind of part."""
    archive = zipfile.ZipFile(file)
    names = archive.namelist()
    faults = [f"{name} twice" for name in set(names) if names.count(name) > 1]
    kinds = {"hlinkClick": {"hyperlink", "slide"}, "hyperlink": {"hyperlink"}, "blip": {"image"}, "sld": {"slide"}}
    for name in ("", *(name for name in names if name.endswith(".xml"))):
        folder, base = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{base}.rels")
        related = (
            {one.get("Id"): one for one in ElementTree.parse(archive.open(listing)).getroot()}
            if listing in names
            else {}
        )
        for one in related.values():
            target = posixpath.normpath(posixpath.join("/", folder, one.get("Target")))[1:]
            if one.get("TargetMode") != "External" and target not in names:
                faults.append(f"{name} lacks {target}")
        for element in ElementTree.parse(archive.open(name)).iter() if name else ():
            for key in (key for attribute, key in element.items() if "/relationships}" in attribute and key):
                kind = related[key].get("Type").rpartition("/")[2] if key in related else None
                if kind is None or kind not in kinds.get(element.tag.rpartition("}")[2], {kind}):
                    faults.append(f"{name}: {key} is {kind}")
    return faults


def squeezed(text):
    return re.sub(r"\s", "", text)


def pieces_of_text(markup):
    """Every stretch of text between two tags of the body, in order and without white space."""
    pieces, parser = [], HTMLParser()
    parser.handle_data = pieces.append
    parser.feed(markup.partition("<main>")[2])
    return [squeezed(piece) for piece in pieces if piece.strip()]
