"""HTML to PDF."""

import contextlib
import io
import sys
from types import ModuleType
from typing import Any

from evalreport.documents.fonts import font_bytes, with_fonts
from evalreport.errors import MachineError
from evalreport.results.run import Results

_INSTALL = {
    "darwin": "brew install pango",
    "win32": "pacman -S mingw-w64-ucrt-x86_64-pango",
    "linux": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
}


def to_pdf(html: str, results: Results) -> bytes:
    return write(lay_out(html), results)


def lay_out(html: str) -> Any:
    """A WeasyPrint document."""
    weasyprint = load_weasyprint()
    return weasyprint.HTML(string=with_fonts(html, "font:{}".format), url_fetcher=_fetcher(weasyprint)).render()


def write(document: Any, results: Results) -> bytes:
    return bytes(document.write_pdf())


def load_weasyprint() -> ModuleType:
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # without Pango, it prints advice of its own
            import weasyprint
    except OSError:
        raise MachineError("no_pango", command=_INSTALL.get(sys.platform, _INSTALL["linux"])) from None
    module: ModuleType = weasyprint
    return module


def _fetcher(weasyprint: Any) -> Any:
    """It serves our fonts and `data:` addresses, so that a page can reach no file and no network."""

    class Fetcher(weasyprint.URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            if url.startswith("font:"):
                return weasyprint.urls.URLFetcherResponse(url, font_bytes(url.removeprefix("font:")))
            return super().fetch(url, headers)

    return Fetcher(allowed_protocols={"data"}, fail_on_errors=True)
