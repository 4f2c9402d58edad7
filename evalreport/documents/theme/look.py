"""What makes a document an organisation's own. Templates see it as `look`."""

from dataclasses import dataclass

from evalreport.documents.theme.accent import Accent, accent
from evalreport.documents.theme.logo import logo
from evalreport.documents.theme.notes import Notes, notes
from evalreport.language.translator import Translator
from evalreport.settings import Settings


@dataclass(frozen=True)
class Look:
    title: str
    accent: Accent | None
    logo: str | None  # a `data:` address
    notes: Notes | None


def look(settings: Settings, translator: Translator) -> Look:
    return Look(
        title=settings.title or translator.translate("document.title"),
        accent=accent(settings.accent) if settings.accent else None,
        logo=logo(settings.logo) if settings.logo else None,
        notes=notes(settings.notes, translator) if settings.notes else None,
    )
