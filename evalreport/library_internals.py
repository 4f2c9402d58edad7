"""Every use of a name that its library does not publish. Each has a test that fails when the library changes."""

from typing import Any


def stream_bytes(stream: Any) -> bytes:
    """A pydyf stream's content. It is kept joined: pydyf would join it twice more, to write it and to name the file."""
    from pydyf import _to_bytes

    stream.stream = [b"\n".join(map(_to_bytes, stream.stream))]
    return bytes(stream.stream[0])


def missing_characters(document: Any) -> list[str]:
    """Those for which WeasyPrint found no font, once it has written the document."""
    return sorted({chr(code) for font in document.fonts.values() for code in font.missing})


def remove_font_folder(font_config: Any) -> None:
    """WeasyPrint leaves that to `__del__`, which a process that is killed or frozen never calls."""
    font_config.__del__()


def is_unknown_option(error: Exception) -> bool:
    """Typer keeps the class of this error in its own copy of Click."""
    return type(error).__name__ == "NoSuchOption"
