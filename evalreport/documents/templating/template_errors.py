"""What goes wrong in a user's templates, as an error that gives the file and the line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jinja2 import TemplateNotFound, TemplateSyntaxError
from jinja2.exceptions import SecurityError

from evalreport.documents.templating.references import outside_html
from evalreport.errors import EvalReportError, InputError
from evalreport.settings.overrides import TEMPLATE_SUFFIXES, place_of


@contextmanager
def located_errors(templates: str | None, clue: str = "") -> Iterator[None]:
    """`clue` is a text that marks the line, for a failure that comes after the templates have run."""
    try:
        yield
    except Exception as error:
        if not templates or isinstance(error, EvalReportError):
            raise
        place = place_of(clue, templates) if clue else _place(error, templates)
        if isinstance(error, TemplateNotFound):
            raise _refusal("templates.not_found", place, templates, name=str(error.name)) from None
        key = "templates.forbidden" if isinstance(error, SecurityError) else "templates.broken"
        cause = error.message if isinstance(error, TemplateSyntaxError) else str(error)
        cause = f"{type(error).__name__}: {cause}" if isinstance(error, LookupError) else cause
        raise _refusal(key, place, templates, cause=str(cause).rstrip(".")) from None


def check_self_contained(markup: str, templates: str) -> None:
    if address := outside_html(markup):
        raise _refusal("templates.reference", place_of(address, templates), templates, address=address)


def _place(error: Exception, templates: str) -> tuple[str, int] | None:
    """The innermost line of the user's, or else the built-in line that their change broke."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno or 1) for frame in frames if frame.filename.endswith(TEMPLATE_SUFFIXES)]
    own = [place for place in places if Path(place[0]).is_relative_to(templates)]
    return (own or places)[-1] if places else None


def _refusal(key: str, place: tuple[str, int] | None, templates: str, **values: str) -> InputError:
    return InputError(key, place="{}:{}".format(*place) if place else templates, **values)
