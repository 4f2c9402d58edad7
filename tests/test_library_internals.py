"""Each fails when a library changes a name that it does not publish."""

import pydyf
import pytest
import typer
from weasyprint.text.fonts import FontConfiguration

from evalreport import library_internals
from evalreport.documents.writers.pdf import lay_out


def test_a_streams_bytes_are_those_that_pydyf_writes():
    stream, untouched = (pydyf.Stream([b"q", "BT", 0.5, 12]) for _ in range(2))
    content = library_internals.stream_bytes(stream)
    assert b"stream\n" + content + b"\nendstream" in untouched.data == stream.data


def test_weasyprint_tells_which_characters_it_lacked(caplog):
    document = lay_out("<head></head><p>a\U0010fffd</p>")
    document.write_pdf()
    caplog.clear()
    assert library_internals.missing_characters(document) == ["\U0010fffd"]


def test_weasyprints_font_folder_can_be_removed(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    document = lay_out("<head></head><p>a</p>", fonts := FontConfiguration())
    assert document.pages and list(tmp_path.iterdir())
    library_internals.remove_font_folder(fonts)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("argument, is_unknown", [("--other", True), ("--name", False)])
def test_typer_tells_an_unknown_option_from_a_misused_one(argument, is_unknown):
    app = typer.Typer()

    @app.command()
    def greet(name: str = ""):
        return name

    with pytest.raises(typer.TyperException) as raised:
        app([argument], standalone_mode=False)
    assert library_internals.is_unknown_option(raised.value) == is_unknown
