"""Sentences from keys and values.

A pattern holds `{placeholders}`, each with an optional format (see `Translator.write`), and `**bold**`.
A pattern with plural forms takes the one that fits the value named `count`.
"""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from string import Formatter
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.lists import format_list

from evalreport.errors import EvalReportError, InputError
from evalreport.findings.claim import Figure, Words
from evalreport.findings.names import telling_words
from evalreport.language.catalog import catalog
from evalreport.language.nouns import Noun, noun
from evalreport.language.numbers import Numbers, supported_digits, telling_digits
from evalreport.measures.metrics import METRICS
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings import Settings

_LONGEST_LIST = {"list": 12, "quoted": 12, "or": 50, "some": 3}


class Translator:
    """One language, with the nouns of one report. It holds no state that threads could share."""

    def __init__(
        self,
        settings: Settings,
        *,
        positive_label: str = "",
        sole_model: str | None = None,
        models: Iterable[str] = (),
        main_figures: Mapping[str, Estimate] | None = None,
    ) -> None:
        """A sole model is "the model" in sentences, since its name is often just a column's: `score`.

        The `main_figures` set each metric's digits.
        """
        self._main_figures = {name: one for name, one in (main_figures or {}).items() if one.low != one.high}
        self.tag = tag = settings.lang
        self._patterns = catalog(tag, settings.templates)
        self._currency = settings.currency
        try:
            self.locale = Locale.parse(tag, sep="-", resolve_likely_subtags=True)
        except (UnknownLocaleError, ValueError):
            raise InputError("not_a_language", flag="--lang", value=tag) from None
        self.numbers = Numbers(self.locale)
        self._sole_model = sole_model
        self.short_names = telling_words(models)
        self._nouns: dict[str, Noun] = {}
        row = "noun.answer" if settings.sample else "noun.case"
        self._nouns = {"case": self._noun(settings.case_name or self.translate(row))}
        named = settings.positive_name
        self._nouns["positive"] = self._noun(named) if named else self._positive(positive_label)

    def translate(self, what: str | Words, /, **values: object) -> str:
        """As plain text."""
        return self._compose(what, values, str, _unmarked)

    def translate_html(self, what: str | Words, /, **values: object) -> str:
        """As HTML in which the values stay text, for a page, where long names of models are shortened."""

        def of_value(text: str) -> str:
            for name in sorted(self.short_names, key=len, reverse=True):
                text = text.replace(name, self.short_names[name])
            return html.escape(text)

        marked = self._compose(what, values, of_value, lambda text: html.escape(text).replace("**", "<>"))
        return re.sub("<>(.*?)<>", r"<b>\1</b>", marked)

    def translate_all(self, statements: Sequence[Words]) -> str:
        return " ".join(map(self.translate, statements))

    def heading(self, what: Words) -> str:
        return self.translate(what).removesuffix(".")

    def has(self, key: str) -> bool:
        return key in self._patterns

    def digits(self, estimate: Estimate, metric: str = "", *, fine: bool = False, is_difference: bool = False) -> int:
        """Those that the metric's main figure supports, so that columns align and a figure reads the same everywhere.

        An estimate that is far less certain gets only one more than its own interval supports.
        """
        known = METRICS.get(metric)
        fine = fine or (known is not None and known.style == "fine")
        own, main = supported_digits(estimate, fine=fine), self._main_figures.get(metric)
        usual = supported_digits(main, fine=fine) if main else min(own, 2 + fine)
        ends_at_one = not is_difference and (known is None or known.bounds[1] == 1)
        return telling_digits(estimate, min(usual, own + 1), ends_at_one=ends_at_one)

    def interval(self, estimate: Estimate, digits: int) -> str:
        """`0.81–0.85`, or with a word between where a dash would meet a minus sign."""
        if estimate.low is None:
            return ""
        low, high = (self.numbers.fixed(end, digits) for end in (estimate.low, estimate.high))
        return self.translate("format.signed_interval" if estimate.low < 0 else "format.interval", low=low, high=high)

    def write(self, value: Any, form: str = "") -> str:
        """One value, in one of the formats that a placeholder can name."""
        numbers = self.numbers
        if isinstance(value, Words):
            return self.translate(value)
        if isinstance(value, Noun):
            return form.split("|")[value.gender] if "|" in form else value.other
        if isinstance(value, Figure):
            return self._figure(value, form)
        if form in _LONGEST_LIST:
            return self._list(value, form)
        match form:
            case "percent":
                return numbers.percent(value)
            case "percent1":
                return numbers.percent(value, 1)
            case "level":
                return numbers.exact_percent(value)
            case "count":
                return numbers.count(value)
            case "figure":
                return numbers.figure(value)
            case "threshold":
                return numbers.exact(value, 2 if value is not None and 0 < abs(value) < 1 else 0)
            case "p":
                return numbers.p_value(value)
            case "fine":
                return self._figure(Figure("auc", value), "")
            case "money" | "exact_money":
                return numbers.money(value, self._currency, is_exact=form == "exact_money")
            case "signed_count" | "signed_money":
                written = self.write(value, form.removeprefix("signed_"))
                return f"+{written}" if value > 0 else written
            case "three":
                return numbers.figure(value, 3)
            case "measured":
                return numbers.exact(value, 3)
            case "label":
                return value or self.translate("slices.missing")
            case "criterion":
                return self.translate(f"criterion.{value}")
            case "absence":
                return self.translate(f"absence.{value}")
            case "fault":
                return self.translate(f"check.{value}")
            case "heading":
                return self.translate(f"column.{value}")
            case "meaning":
                return self.translate(f"meaning.{value}")
            case "metric":
                return self.translate(f"metric.{value}")
            case "reason":
                return self.translate(f"reason.{value}")
            case "class":
                return self.translate("format.quoted", text=value) if value else self.translate("noun.negative_class")
            case "span":
                ends = [self.write(label, "label") for label in (value[0], value[-1])]
                return ends[0] if len(value) == 1 else self.translate("format.interval", low=ends[0], high=ends[1])
            case "faults":
                return self._list([self.write(code, "fault") for code in value], "or")
            case "plain":
                return str(value)
        if isinstance(value, date):
            return numbers.date(value)
        if isinstance(value, int):
            return numbers.fixed(value)
        return numbers.exact(value) if value is None or isinstance(value, float) else str(value)

    def _figure(self, figure: Figure, form: str) -> str:
        """Its value; or its `metric`, its `interval`, or that interval's `low` or `high` end."""
        if form == "metric":
            return (
                self.write(figure.metric, form)
                if figure.label is None
                else self.translate("metric.of_class", label=figure.label)
            )
        if form == "interval":
            return self.translate(
                "format.signed_interval", low=self._figure(figure, "low"), high=self._figure(figure, "high")
            )
        metric, value = METRICS[figure.metric], getattr(figure.estimate, form or "value")
        digits = self.digits(figure.estimate, figure.metric, is_difference=figure.is_difference)
        if not form and metric.is_share and value in (0, 1):
            digits = 2
        if metric.style == "money":
            return self.write(value, "money")
        if metric.is_share and figure.is_difference:
            return self.translate("format.points", points=self.numbers.fixed(value and 100 * value, digits - 2))
        if figure.metric == "share_flagged":  # it describes the rule, and is often a round number by choice
            return self.numbers.percent(value)
        return self.numbers.fixed_percent(value, digits - 2) if metric.is_share else self.numbers.fixed(value, digits)

    def _compose(
        self,
        what: str | Words,
        given: Mapping[str, object],
        of_value: Callable[[str], str],
        of_literal: Callable[[str], str],
        *,
        opens: bool = True,
    ) -> str:
        """`opens` is false for a phrase that stands within another sentence."""
        key, own = (what.key, what.values) if isinstance(what, Words) else (what, {})
        values = {"half": 0.5, **self._nouns, **own, **given}  # even that takes the locale's decimal mark
        pattern = self._patterns[key]
        if not isinstance(pattern, str):
            count: Any = values["count"]
            pattern = pattern.get(self.locale.plural_form(round(count)), pattern["other"])
        sentence, said = "", ""
        for literal, field, form, _ in Formatter().parse(pattern):
            sentence += of_literal(literal)
            said += _unmarked(literal)
            if field is None:
                continue
            name, _, attribute = field.partition(".")
            value = getattr(values[name], attribute) if attribute in ("one", "other", "the_other") else values[name]
            is_sole_model = (
                name in ("model", "models")
                and self._sole_model is not None
                and value in (self._sole_model, (self._sole_model,), [self._sole_model])
            )
            starts_sentence = said.endswith((". ", "¿", "? ")) if said else opens
            if isinstance(value, Words):
                word = self._compose(value, {}, str, _unmarked, opens=starts_sentence)
            else:
                word = self.translate("noun.the_model") if is_sole_model else self.write(value, form or "")
            if starts_sentence and form != "plain" and (is_sole_model or isinstance(values[name], Noun)):
                word = word[:1].upper() + word[1:]
            sentence += of_value(word)
            said += "." if word.endswith(".") and (isinstance(value, Words) or form == "reason") else "_"
        return sentence

    def _list(self, items: Sequence[object], form: str) -> str:
        words = [self.translate(item) if isinstance(item, Words) else str(item) for item in items]
        words = [self.translate("format.quoted", text=word) for word in words] if form == "quoted" else words
        if len(words) > (longest := _LONGEST_LIST[form]):
            words[longest - 1 :] = [self.translate("format.more", count=len(words) - longest + 1)]
        joined = format_list(words, "or" if form == "or" else "standard", self.locale)
        if len(words) > 1 and form != "or" and re.match(self.translate("format.and_changes_before"), words[-1], re.I):
            first = format_list([*words[:-1], ""], locale=self.locale).rsplit(maxsplit=1)[0]
            return self.translate("format.changed_and", first=first, last=words[-1])
        return joined

    def _noun(self, written: str) -> Noun:
        return noun(written, self.translate("noun.articles").split(), self.translate("noun.plural_articles").split())

    def _positive(self, label: str) -> Noun:
        """Built on the word for a case, and named for its label where that is more than 1 or yes."""
        is_word = (
            re.search(r"[^\W\d]{2}", label) and label.casefold() not in self.translate("noun.plain_labels").split()
        )
        one, other = (
            self.translate("noun.labelled" if is_word else "noun.positive", count=n, label=label) for n in (1, 2)
        )
        return replace(self._nouns["case"], one=one, other=other)


def _unmarked(literal: str) -> str:
    return literal.replace("**", "")


def translator_for(options: Mapping[str, object]) -> Translator:
    """For messages about options that may be faulty; English when the language itself is the trouble."""
    for names in (("lang", "templates"), ("lang",)):
        with suppress(EvalReportError):
            return Translator(Settings().updated({name: options.get(name) for name in names}))
    return Translator(Settings())


def explain(error: EvalReportError, options: Mapping[str, object]) -> str:
    translate = translator_for(options).translate
    return "\n".join(translate(f"error.{one.key}", **one.values) for one in (error, *error.others))


@contextmanager
def worded_errors(options: Mapping[str, object]) -> Iterator[None]:
    """Give errors that leave the public API their sentence, in the language that the options name."""
    try:
        yield
    except EvalReportError as error:
        error.message = error.message or explain(error, options)
        raise
