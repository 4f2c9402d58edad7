"""HTML to PDF."""

import contextlib
import ctypes.util
import errno
import io
import re
import sys
import threading
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from evalreport.documents.templating.template_errors import located_errors
from evalreport.documents.theme.fonts import font_bytes, warn_of_missing_fonts, with_fonts
from evalreport.documents.writers.tags import mend_tags
from evalreport.errors import NO_ROOM, InputError, MachineError
from evalreport.library_internals import remove_font_folder
from evalreport.results.run import Results

Finisher = Callable[[Any, Results], None]  # is given pydyf's objects
Charts = Callable[[int], str]  # each one's SVG, which is asked for only once the markup and its styles are parsed
CHART = "chart:{}"
_BASE = "file:///evalreport/"
_LONGEST_ADDRESS = 120
# When only its closing space overflows a paragraph's last line, WeasyPrint breaks that line after its first word.
_CLOSING_SPACE = re.compile(r"(?<![ \n])[ \n]++(?=</(?:p|li|dd|div|figcaption|h[1-4]|td)>)")
_IMPORTING = threading.Lock()
_INSTALL = {
    "darwin": 'brew install pango && export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib"',
    "win32": r"pacman -S mingw-w64-ucrt-x86_64-pango (MSYS2); set WEASYPRINT_DLL_DIRECTORIES=C:\msys64\ucrt64\bin",
    "linux": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
}


def to_pdf(html: str, results: Results, finish: Finisher | None = None, chart: Charts | None = None) -> bytes:
    fonts = load_weasyprint().text.fonts.FontConfiguration()
    try:
        return write(lay_out(html, fonts, chart), results, finish)
    except OSError as error:  # it writes nothing but its fonts
        if error.errno not in (*NO_ROOM, errno.ENOENT):
            raise
        raise MachineError("temporary_disk_full") from None
    finally:
        remove_font_folder(fonts)


def lay_out(html: str, fonts: Any = None, chart: Charts | None = None) -> Any:
    """A WeasyPrint document."""
    weasyprint = load_weasyprint()
    fetcher, html = _fetcher(weasyprint, chart), _CLOSING_SPACE.sub("", html)
    # Without a base, a relative address would be passed over in silence; with one, it is refused like any other.
    source = weasyprint.HTML(string=with_fonts(html, "font:{}".format), url_fetcher=fetcher, base_url=_BASE)
    with _refusals(fetcher):
        return source.render(font_config=fonts)


def write(document: Any, results: Results, finish: Finisher | None) -> bytes:
    """Tagged, and in the standard that the settings name."""
    settings = results.settings

    def finisher(document: Any, pdf: Any) -> None:
        mend_tags(pdf)
        _leave_smoothing_to_the_viewer(pdf)
        if finish:
            finish(pdf, results)

    with _refusals(document.url_fetcher), located_errors(settings.templates):  # some markup cannot be tagged
        content = document.write_pdf(pdf_variant=f"pdf/{settings.pdf_variant}", finisher=finisher)
    warn_of_missing_fonts(document, results.translator())
    return bytes(content)


def _leave_smoothing_to_the_viewer(pdf: Any) -> None:
    """PDF/A forbids a bitmap to ask for it."""
    for stream in pdf.objects:
        getattr(stream, "extra", {}).pop("Interpolate", None)


def load_weasyprint() -> ModuleType:
    try:
        # Without Pango, it prints advice of its own. Two threads would restore each other's stream.
        with _IMPORTING, contextlib.redirect_stdout(io.StringIO()), _libraries_by_exact_name():
            import weasyprint
    except OSError:
        raise MachineError("no_pango", command=_INSTALL.get(sys.platform, _INSTALL["linux"])) from None
    module: ModuleType = weasyprint
    return module


@contextlib.contextmanager
def _libraries_by_exact_name() -> Iterator[None]:
    """WeasyPrint tries Windows' names first, and on Linux Python would run the compiler and the linker for each."""
    search = ctypes.util.find_library
    if sys.platform == "linux" and "weasyprint" not in sys.modules:
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = search


def _fetcher(weasyprint: Any, chart: Charts | None) -> Any:
    """It serves our fonts, the charts and `data:` addresses, so that a page can reach no file and no network."""
    response = weasyprint.urls.URLFetcherResponse

    class Fetcher(weasyprint.URLFetcher):  # type: ignore[misc]
        failure: Exception | None = None

        def fetch(self, url: str, headers: Any = None) -> Any:
            scheme, _, name = url.partition(":")
            try:
                if scheme == "chart" and chart:
                    return response(url, chart(int(name)).encode(), {"Content-Type": "image/svg+xml"})
                return response(url, font_bytes(name)) if scheme == "font" else super().fetch(url, headers)
            except Exception as error:
                refusal = InputError("refused_address", address=url.removeprefix(_BASE)[:_LONGEST_ADDRESS])
                self.failure = self.failure or (error if scheme == "chart" else refusal)
                raise

    return Fetcher(allowed_protocols={"data"}, fail_on_errors=True)


@contextlib.contextmanager
def _refusals(fetcher: Any) -> Iterator[None]:
    """The fetcher is asked afterwards, since WeasyPrint swallows the error when an SVG image names the address."""
    with contextlib.suppress(load_weasyprint().urls.FatalURLFetchingError):
        yield
    if fetcher.failure:
        raise fetcher.failure
