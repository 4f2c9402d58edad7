"""Nouns that sentences are built around: what a case is, and what a positive is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Noun:
    """In a sentence: `{case.one}`, `{case.other}`, `{case.the_other}`, and `{case:un|una}` for agreement."""

    one: str
    other: str
    article: str = ""  # of the plural, which shows the gender even for «el aula»
    gender: int = 0  # the article's place in the locale's list

    @property
    def the_other(self) -> str:
        return f"{self.article} {self.other}".strip()


def noun(written: str, singular_articles: list[str], plural_articles: list[str]) -> Noun:
    """From `customer/customers` or `la paciente/las pacientes`."""
    one, _, other = (part.strip() for part in written.partition("/"))
    (_, one), (article, other) = _split(one, singular_articles), _split(other or one, plural_articles)
    gender = plural_articles.index(article) if article else 0
    return Noun(one, other, plural_articles[gender] if plural_articles else "", gender)


def _split(phrase: str, articles: list[str]) -> tuple[str, str]:
    first, _, rest = phrase.partition(" ")
    return (first.lower(), rest) if rest and first.lower() in articles else ("", phrase)
