"""The product's messages for someone who sees fields, and no flags or folders."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from evalreport.api.questions import sentence
from evalreport.app.fields import CHOICES, PURPOSES
from evalreport.app.uploads import Uploads
from evalreport.errors import Candidate, EvalReportError, Question
from evalreport.language.translator import Translator, translator_for
from evalreport.settings import OPTIONS

_FLAG = re.compile(r"(?<![\w“«-])--(?:kind (summary|review|handout|exam)\b|([a-z][a-z-]*))")
_ASIDE = re.compile(r" \(--[a-z-]+\)")


@dataclass(frozen=True)
class Wording:
    lang: str
    uploads: Uploads

    @property
    def translator(self) -> Translator:
        return translator_for({"lang": self.lang})

    def label(self, name: str) -> str:
        """An option that has no label of its own goes by its line of help."""
        key = f"app.label.{name}"
        return self.translator.translate(key if self.translator.has(key) else f"help.option.{name}").rstrip(".")

    def plain(self, text: str) -> str:
        def named(flag: re.Match[str]) -> str:
            if flag[1]:
                purpose = next(name for name, purpose in PURPOSES.items() if purpose.kind == flag[1])
                label = self.translator.translate(f"app.purpose.{purpose}")
            elif (name := flag[2].replace("-", "_")) in OPTIONS:
                label = self.label(name)
            else:
                return flag[0]
            return self.translator.translate("format.quoted", text=label)

        return _FLAG.sub(named, _ASIDE.sub("", self.uploads.without_folders(text)))

    def message(self, error: EvalReportError) -> str:
        return self.plain(self._sentence(error))

    def field_of(self, error: EvalReportError, shown: Collection[str]) -> str | None:
        """The field that an error is about: the first that it names."""
        named = (flag[2].replace("-", "_") for flag in _FLAG.finditer(self._sentence(error)) if flag[2])
        return next((name for name in named if name in shown), None)

    def answer(self, candidate: Candidate) -> str:
        return " · ".join(self._settings(candidate.options))

    def _settings(self, options: Mapping[str, object]) -> Iterator[str]:
        t = self.translator.translate
        for name, value in options.items():
            if name in CHOICES and value in CHOICES[name]:
                yield t(f"app.choice.{value}")
            elif value is True:
                yield self.label(name)
            else:
                values = value if isinstance(value, list) else [value]
                yield t("app.answer", label=self.label(name), value=", ".join(map(str, values)))

    def _sentence(self, error: EvalReportError) -> str:
        """Where the command's sentence speaks of the command line, the app has one of its own."""
        if self.translator.has(own := f"app.instead.{error.key}"):
            return self.translator.translate(own, **error.values)
        if isinstance(error, Question):
            return sentence(error, self.translator)
        return self.translator.translate(f"error.{error.key}", **error.values)
