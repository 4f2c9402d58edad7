"""Long names, shortened so that they can still be told apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

_LONGEST = 40  # in a heading
_WORD = re.compile(r"[ _]*[^ _]+")


@lru_cache(maxsize=4)  # asked once for each label on a page
def short_names(names: frozenset[str]) -> Mapping[str, str]:
    """A long name loses its middle. If others would then read the same, it keeps its own words, or else all."""
    alike = defaultdict(list)
    for name in names:
        alike[_cut(name)].append(name)
    short: dict[str, str] = {}
    for cut, twins in alike.items():
        if len(twins) == 1:
            short[twins[0]] = cut
        else:
            short |= {name: _cut(part) for name, part in own_parts(frozenset(twins)).items()}
    uses = Counter(short.values())
    return {name: text if uses[text] == 1 else name for name, text in short.items()}


def telling_words(names: Iterable[str]) -> Mapping[str, str]:
    """Long names that share most of their words, each with the few that are its own."""
    names = frozenset(names)
    long = frozenset(name for name in names if len(name) > _LONGEST)
    parts = {name: part.strip("…") for name, part in own_parts(long).items()} if len(long) > 1 else {}
    are_apart = len({*parts.values(), *names}) == len(parts) + len(names)
    return {name: part for name, part in parts.items() if are_apart and len(part) <= _LONGEST}


@lru_cache(maxsize=4)  # asked once for each label of a chart
def own_parts(names: frozenset[str]) -> Mapping[str, str]:
    """For each name, the words in which the names differ, and the one before them: `…depth 11…`."""
    split = {name: _WORD.findall(name) for name in names}
    start, tail = max(0, _shared(split.values()) - 1), _shared(words[::-1] for words in split.values())

    def part(words: Sequence[str]) -> str:
        end = max(start + 1, len(words) - tail)
        return "…" * (start > 0) + "".join(words[start:end]).strip(" _,") + "…" * (end < len(words))

    return {name: part(words) for name, words in split.items()}


def _shared(lists: Iterable[Sequence[str]]) -> int:
    return sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, zip(*lists, strict=False)))


def _cut(name: str) -> str:
    half = _LONGEST // 2
    return name if len(name) <= _LONGEST else f"{name[:half]}…{name[1 - half :]}"
