"""What makes a document an organisation's own. Templates see it as `look`."""

from dataclasses import dataclass

from evalreport.documents.accent import Accent, accent
from evalreport.documents.logo import logo
from evalreport.documents.notes import Notes, notes
from evalreport.language.speaker import Speaker
from evalreport.settings import Settings


@dataclass(frozen=True)
class Look:
    title: str
    accent: Accent | None
    logo: str | None  # a `data:` address
    notes: Notes | None


def look(settings: Settings, speaker: Speaker) -> Look:
    return Look(
        title=settings.title or speaker.say("document.title"),
        accent=accent(settings.accent) if settings.accent else None,
        logo=logo(settings.logo) if settings.logo else None,
        notes=notes(settings.notes, speaker) if settings.notes else None,
    )
