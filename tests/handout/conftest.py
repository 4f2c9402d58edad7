import pytest

from evalreport.documents.writers import html


@pytest.fixture(autouse=True)
def without_embedded_fonts(monkeypatch):
    """Subsetting them is most of the time that a web page takes, and tests/documents checks it."""
    monkeypatch.setattr(html, "with_embedded_fonts", lambda page: page)
