"""A question bank in Moodle XML: a category for each exercise, and in it an embedded-answers question for each version.

Moodle finds the blanks in a question's HTML by their braces, so no other text may hold one.
"""

import base64
import html
import re
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from evalreport.documents.templating.compose import compose_template
from evalreport.documents.templating.page import CHART_MARK, ChartRequest
from evalreport.documents.templating.plotter import Drawing
from evalreport.language.translator import Translator
from evalreport.results.run import Results
from evalreport.teaching.exam.questions import Choice, Exercise, Item, Paper

_BLANK = re.compile(r"<blank-(\d+)>")  # users' text cannot forge these marks, since its `<` is escaped
_FEEDBACK = "<feedback>"
_ACTIVE = re.compile(r"[{}@$\\\[]")  # blanks, addresses of files, and what Moodle's filters take for formulas
_ACTIVE_IN_OPTION = re.compile(r"""[{}@$\\\[~#&<>"]""")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_TITLE = 100  # Moodle keeps 255 characters of a name
_PIXELS = 4.6  # for each millimetre


def question_bank(papers: Sequence[Paper], results: Results, step: Callable[[], None]) -> bytes:
    translator = results.translator()
    t = translator.translate
    title = (results.settings.title or t("handout.title"))[:_LONGEST_TITLE]
    pieces = [b'<?xml version="1.0" encoding="UTF-8"?>', b"<quiz>"]
    for versions in zip(*(version.exercises for version in papers), strict=True):
        first = versions[0]
        name = t("exam.bank.category", number=first.number, title=t(first.problem.title), points=first.worth)
        pieces.append(_serialised(_category(title, name)))
        for version, exercise in zip(papers, versions, strict=True):
            label = t("exam.bank.question", title=t(exercise.problem.title), number=version.number)
            pieces.append(_serialised(_question(label, exercise, results, translator)))
        step()
    return b"\n".join([*pieces, b"</quiz>\n"])


def _category(*names: str) -> Element:
    """Within a name, Moodle takes a doubled slash for a slash, and drops what looks like a tag."""
    question = Element("question", type="category")
    path = " / ".join(html.escape(name, quote=False).replace("/", "//") for name in names)
    _with_text(question, "category", f"top/ {path}")
    return question


def _question(name: str, exercise: Exercise, results: Results, translator: Translator) -> Element:
    composition = compose_template("moodle_question.html", {"exercise": exercise}, results)
    asked, _, feedback = _ACTIVE.sub(_entity, composition.markup).partition(_FEEDBACK)
    marks = exercise.marks
    # Moodle's weights are whole numbers, so other points are set in the quiz.
    weight = int(each) if (each := float(exercise.points / len(marks))).is_integer() else 1
    asked = _BLANK.sub(lambda blank: _blank(marks[int(blank[1])].item, weight, translator), asked)
    asked = CHART_MARK.sub(lambda mark: _image(int(mark[1]), *composition.charts[int(mark[1])]), asked)
    question = Element("question", type="cloze")
    _with_text(question, "name", name)
    text = _with_text(question, "questiontext", asked, format="html")
    for number, (_, drawing) in enumerate(composition.charts):
        file = SubElement(text, "file", name=f"figure-{number}.svg", path="/", encoding="base64")
        file.text = base64.b64encode(drawing.svg.encode()).decode()
    _with_text(question, "generalfeedback", feedback, format="html")
    return question


def _blank(item: Item, weight: int, translator: Translator) -> str:
    if not isinstance(item, Choice):
        return f"{{{weight}:NUMERICAL:={item.written}:{item.tolerance:.12g}}}"
    options = (
        ("=" if at == item.right else "%0%") + _option(translator.translate(option))
        for at, option in enumerate(item.options)
    )
    return f"{{{weight}:MULTICHOICE_V:{'~'.join(options)}}}"


def _option(text: str) -> str:
    r"""Moodle decodes entities once, turns `\#` into `#`, and shows the result as HTML."""
    return _ACTIVE_IN_OPTION.sub(_entity, text).replace("&#", r"&amp;\#")


def _image(number: int, request: ChartRequest, drawing: Drawing) -> str:
    alt = _ACTIVE.sub(_entity, html.escape(request.alt))
    size = f'width="{round(drawing.width * _PIXELS)}" style="max-width: 100%; height: auto; background: #fff"'
    return f'<img src="@@PLUGINFILE@@/figure-{number}.svg" alt="{alt}" {size}>'


def _entity(character: re.Match[str]) -> str:
    return f"&#{ord(character[0])};"


def _with_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = _NOT_XML.sub("", text).strip()
    return element


def _serialised(element: Element) -> bytes:
    return tostring(element, encoding="unicode").encode()
