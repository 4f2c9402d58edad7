"""A document holds all that it shows.

The PDF's fetcher and the page's security policy enforce that. Finding references first turns a hole in the page
into a message.
"""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from xml.etree.ElementTree import Element

_POLICY = (
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'"
)
_OPENING = re.compile(r"(\s*<!doctype[^>]*>)?(\s*<html[^>]*>)?(\s*<head>)?", re.I)
_LOADS = {"src", "srcset", "href", "data", "poster", "background"}
_STYLES = {"style", "fill", "stroke", "filter", "mask", "clip-path"}
_IN_STYLES = re.compile(r"""(?:url\(|@import\s*(?=["']))\s*["']?([^"')]*)""", re.I)


def with_security_policy(html: str) -> str:
    """Added here, where no template can leave it out."""
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    return _OPENING.sub(lambda opening: opening[0] + policy, html, count=1)


def outside_html(html: str) -> str | None:
    """The first address outside a page that it would load. A link that waits for a click is not one."""
    finder = _Finder()
    finder.feed(html)
    return _first_outside(finder.addresses)


def outside_svg(root: Element) -> str | None:
    addresses: list[str] = []
    for element in root.iter():
        tag = _local(element.tag)
        addresses += _addresses(tag, {_local(name): value for name, value in element.items()})
        addresses += _in_styles(element.text or "") if tag == "style" else []
    return _first_outside(addresses)


class _Finder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.addresses: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.addresses += _addresses(tag, {_local(name): value or "" for name, value in attrs})

    def handle_data(self, data: str) -> None:
        if self.cdata_elem == "style":
            self.addresses += _in_styles(data)


def _addresses(tag: str, attributes: dict[str, str]) -> Iterator[str]:
    is_link = tag == "a" and "attachment" not in attributes.get("rel", "").lower()
    is_redirect = attributes.get("http-equiv", "").lower() == "refresh"
    for name, value in attributes.items():
        if name in _STYLES:
            yield from _in_styles(value)
        elif (name in _LOADS and not is_link) or (name == "content" and is_redirect):
            yield value


def _in_styles(css: str) -> list[str]:
    return _IN_STYLES.findall(re.sub(r"/\*.*?\*/", "", css, flags=re.S))


def _first_outside(addresses: Iterable[str]) -> str | None:
    return next((address for address in addresses if not re.match(r"\s*(#|data:|$)", address, re.I)), None)


def _local(name: str) -> str:
    return re.split("[}:]", name)[-1]
