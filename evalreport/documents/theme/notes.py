"""`--notes`: the author's Markdown, as HTML that loads nothing."""

import re
import warnings
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from evalreport.documents.warning import DocumentWarning
from evalreport.errors import InputError
from evalreport.language.translator import Translator

_MOST_CHARACTERS = 200_000
_WEB_LINK = re.compile("https?://|mailto:", re.I)


@dataclass(frozen=True)
class Notes:
    title: str  # the heading that the file opens with, if it has one
    body: Markup


def notes(file: str, translator: Translator) -> Notes | None:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    tokens = markdown.parse(read_notes(file))
    if not tokens:
        return None
    for inline in (token for block in tokens for token in block.children or ()):
        if inline.type == "image":
            warnings.warn(
                translator.translate("notes.image", file=file, address=inline.attrs["src"]), DocumentWarning, 1
            )
            inline.type = "text"  # its description
        elif inline.type == "link_open" and not _WEB_LINK.match(str(inline.attrs["href"])):
            inline.attrs.clear()  # a reader has none of the author's files
    title = ""
    if tokens[0].type == "heading_open":
        title = Markup(markdown.renderer.render(tokens[1:2], markdown.options, {})).striptags()
        tokens = tokens[3:]
    headings = [token for token in tokens if token.type.startswith("heading_")]
    highest = min((token.tag for token in headings), default="")
    for token in headings:  # under the section's own heading
        token.tag = "h3" if token.tag == highest else "h4"
    return Notes(title, Markup(markdown.renderer.render(tokens, markdown.options, {})))


def read_notes(file: str) -> str:
    try:
        with Path(file).open(encoding="utf-8-sig") as stream:
            text = stream.read(_MOST_CHARACTERS + 1)
    except (OSError, UnicodeDecodeError):
        raise InputError("look.unreadable", flag="--notes", file=file) from None
    if len(text) > _MOST_CHARACTERS:
        raise InputError("look.notes_too_long", file=file, limit=_MOST_CHARACTERS)
    return text
