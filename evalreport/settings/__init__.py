"""Each option, declared and parsed once for the command line, the settings file and the API."""

from evalreport.settings.declaration import DATA, DOCUMENT, EVALUATION, Option
from evalreport.settings.options import OPTIONS, Settings
from evalreport.settings.thresholds import Rule

__all__ = ["DATA", "DOCUMENT", "EVALUATION", "OPTIONS", "Option", "Rule", "Settings"]
