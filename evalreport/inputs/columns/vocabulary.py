"""The true classes, and how the labels that models give are matched to them."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations

import polars as pl

from evalreport.errors import Candidate, Question
from evalreport.inputs.labels import (
    Classes,
    as_labels,
    canonical,
    class_of,
    is_no_class,
    is_number,
    is_yes_or_no,
    natural_labels,
    spelt_out,
)
from evalreport.inputs.levels import Levels, Spelling, levels_of

_MOST_PERMUTED = 3


def plain_key(text: str) -> str:
    """A text pipeline's `LABEL_1` is 1."""
    return re.sub(r"^label_(?=\d+$)", "", canonical(text))


@dataclass(frozen=True)
class Vocabulary:
    classes: Classes
    renames: Mapping[str, str] = field(default_factory=dict)  # by the key of a predicted label
    keeps_case: bool = False

    def answers(self, cells: pl.Series) -> Levels:
        written = levels_of(cells, len(cells))
        assert written
        keeps_na = "NA" in self.classes.values()
        labels = as_labels(written, self.classes, keeps_case=self.keeps_case, keeps_na=keeps_na)
        return labels.spelt(self.spellings(labels.shown))

    def spellings(self, labels: Mapping[str, str]) -> list[Spelling]:
        """Of one model's labels. Yes and no answer a truth of 1 and 0, unless two answers would become one.

        −1 does not: it is no for some models, and an outlier for others. A renaming of labels that are no class
        is meant for the models that give those, and leaves the others alone.
        """
        is_meant = not labels.keys() <= self.classes.keys() or self.renames.keys() <= self.classes.keys()
        words = spelt_out([key if key in self.classes or self.keeps_case else plain_key(key) for key in labels])
        is_usual = is_yes_or_no([word for word in words.values() if is_yes_or_no([word])])

        def spell(key: str, text: str) -> Spelling:
            if is_meant and (new := self.renames.get(key) or self.renames.get(plain_key(key))):
                return class_of(new, self.classes) or canonical(new), new
            word = words.get(key) or words[plain_key(key)]
            if word in self.classes or (is_usual and word != "-1" and is_yes_or_no([word])):
                return class_of(word, self.classes) or word, text
            return word, text

        return [spell(key, text) for key, text in labels.items()]

    def matched(self, labels: Sequence[str]) -> dict[str, str]:
        """Labels that head a model's columns, by their keys."""
        return dict(self.spellings({label if label in self.classes else canonical(label): label for label in labels}))

    def is_known(self, key: str) -> bool:
        """With one class in the truth, its opposite is known too."""
        return key in self.classes or (key != "-1" and class_of(key, self.classes) == key)

    def are_foreign(self, keys: Collection[str]) -> bool:
        """Whether a model has other words for the classes, or other numbers: from 1 and not from 0, or −1 for 0."""
        others = [key for key in keys if not self.is_known(key)]
        if len(others) in (0, len(keys)):
            return bool(others)
        if self.renames or len(keys) != len(self.classes):
            return False
        if not all(re.fullmatch(r"-?\d+", key) for key in keys):  # `pos` for `positive`, but not a refusal
            return not any(is_no_class(key) or len(key.split()) > 2 for key in others)
        if len(keys) == 2 or not all(map(str.isdigit, self.classes)):
            return len(keys) == 2
        return len({a - b for a, b in zip(sorted(map(int, keys)), sorted(map(int, self.classes)), strict=True)}) == 1

    def question(self, key: str, answers: Sequence[str], **about: object) -> Question:
        """Each way to pair a few labels with the classes. Of more, only the way that keeps both in order."""
        same = [text for text in answers if not is_number(text) and canonical(text) in self.classes]
        answers = [text for text in answers if text not in same]
        classes = [text for text in natural_labels(self.classes) if canonical(text) not in map(canonical, same)]
        orders = [*permutations(classes)] if len(classes) <= _MOST_PERMUTED else [tuple(classes)]
        pairs = [[*zip(answers, order, strict=True)] for order in orders if len(order) == len(answers)]
        pairs += [[(text, text)] for text in same[:1]]  # which leaves the others as answers that are no class
        candidates = (Candidate(", ".join(texts := [*map("=".join, one)]), (), {"map": texts}) for one in pairs)
        return Question(key, "map", candidates, answers=[text[:40] for text in answers], labels=classes, **about)
