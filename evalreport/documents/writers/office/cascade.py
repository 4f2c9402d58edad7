"""The composed markup as a tree of elements, each with what its style sheets say of it on paper.

The style sheets are read, so that a new class needs no code here to keep its colour, weight, alignment or columns.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import cssselect2
import tinycss2
import tinyhtml5
from tinycss2.color3 import RGBA, parse_color

from evalreport.documents.templating.page import CHART_MARK

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_DEFAULTS = """
html, body, main, section, article, aside, nav, header, footer, div, p, h1, h2, h3, h4, h5, h6, ul, ol, li, dl, dt, dd,
figure, figcaption, blockquote, pre, hr, table, caption, tr, td, th, address, details, summary { display: block }
head, script, style, template, [hidden] { display: none }
b, strong, th, h1, h2, h3, h4, h5, h6 { font-weight: bold }
i, em { font-style: italic }
s, del { text-decoration: line-through }
pre { white-space: pre }
"""
_INHERITED = ("color", "font-weight", "font-style", "text-align", "text-transform", "text-decoration", "white-space")
_THEME = {"--ink": "", "--muted": "muted", "--accent": "accent", "--brand": "accent", "--tint": "tint"}
_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": 25.4, "pt": 25.4 / 72, "px": 25.4 / 96}


@dataclass(frozen=True, eq=False)
class Element:
    tag: str
    attributes: Mapping[str, str]
    style: Mapping[str, str]
    size: float  # of its type, in points
    content: tuple["Element | str", ...]

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    @property
    def children(self) -> list["Element"]:
        return [child for child in self.content if isinstance(child, Element) and child.is_shown]

    @property
    def display(self) -> str:
        return self.style.get("display", "inline")

    @property
    def is_shown(self) -> bool:
        return self.display != "none" and self.style.get("visibility") != "hidden"

    @property
    def is_inline(self) -> bool:
        return self.display.startswith("inline")

    @property
    def is_bold(self) -> bool:
        return self.style.get("font-weight") in ("bold", "bolder", "600", "700", "800", "900")

    @property
    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text for part in self.content)

    @property
    def fill(self) -> str:
        colour = self.colour("background-color") or self.colour("background")
        return "" if colour == "FFFFFF" else colour

    def descendants(self) -> Iterator["Element"]:
        for child in self.content:
            if isinstance(child, Element):
                yield child
                yield from child.descendants()

    def length(self, name: str) -> float:
        """In millimetres; 0 where it is not given as an absolute length."""
        return _millimetres(self.style.get(name, ""))

    def colour(self, name: str) -> str:
        """As the outline writes it."""
        value = self.style.get(name, "")
        if variable := re.search(r"var\((--[\w-]+)", value):
            if variable[1] in _THEME:
                return _THEME[variable[1]]
            value = self.style.get(variable[1], "")
        for token in tinycss2.parse_component_value_list(value) if value else ():
            if isinstance(found := parse_color(token), RGBA) and found.alpha:
                return bytes(round(255 * min(max(part, 0), 1)) for part in found[:3]).hex().upper()
        return ""


def styled_tree(markup: str) -> Element:
    """A chart's mark becomes `<img data-chart>`."""
    html = CHART_MARK.sub(r'<img data-chart="\1">', markup)
    root = cssselect2.ElementWrapper.from_html_root(tinyhtml5.parse(NOT_XML.sub("", html)))
    sheets = [sheet.etree_element for sheet in root.query_all("style")]
    matcher = cssselect2.Matcher()
    for origin, css in enumerate([_DEFAULTS, "".join(s.text or "" for s in sheets if s.get("media") != "screen")]):
        for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule":
                for selector in _selectors(rule.prelude):
                    matcher.add_selector(selector, (origin, _declarations(rule.content)))
    return _element(root, matcher, {}, 10.0)


def _selectors(prelude: Any) -> list[Any]:
    try:
        return [selector for selector in cssselect2.compile_selector_list(prelude) if not selector.pseudo_element]
    except cssselect2.SelectorError:  # a browser passes over such a rule too
        return []


def _declarations(source: Any) -> dict[str, str]:
    parsed = tinycss2.parse_blocks_contents(source, skip_comments=True, skip_whitespace=True)
    return {
        entry.lower_name: tinycss2.serialize(entry.value).strip() for entry in parsed if entry.type == "declaration"
    }


def _element(wrapper: Any, matcher: Any, inherited: Mapping[str, str], size: float) -> Element:
    source, style = wrapper.etree_element, dict(inherited)
    for _, declarations in sorted((match[3] for match in matcher.match(wrapper)), key=lambda payload: payload[0]):
        style |= declarations
    style |= _declarations(source.get("style")) if source.get("style") else {}
    style |= {name: inherited.get(name, "") for name, value in style.items() if value == "inherit"}
    size = round(_millimetres(style.get("font-size", "")) / _MILLIMETRES["pt"], 1) or size
    passed_on = {name: value for name, value in style.items() if name in _INHERITED or name.startswith("--")}
    children = iter(wrapper.iter_children())
    content: list[Element | str] = [source.text or ""]
    for child in source:
        if isinstance(child.tag, str):  # not a comment
            content.append(_element(next(children), matcher, passed_on, size))
        content.append(child.tail or "")
    attributes = {name: NOT_XML.sub("", value) for name, value in source.items()}
    kept = (NOT_XML.sub("", part) if isinstance(part, str) else part for part in content if part)
    return Element(wrapper.local_name, attributes, style, size, tuple(kept))


def _millimetres(value: str) -> float:
    found = re.match(r"(-?\d*\.?\d+)(mm|cm|in|pt|px)\b", value)
    return float(found[1]) * _MILLIMETRES[found[2]] if found else 0.0
