"""Options that name a column, and were given its values instead."""

from collections.abc import Iterator, Mapping, Sized
from itertools import islice
from typing import Any

from evalreport.settings import DATA, OPTIONS
from evalreport.settings.policies import COSTS

_OF_MODELS = ("truth", "score", "predicted", "confidence", "model_column", "id")
ROLES = [name for name, o in OPTIONS.items() if o.group == DATA and o.metavar == "column" and name not in _OF_MODELS]
_MOST_NAMES = 1000


def given_arrays(options: Mapping[str, Any], *, with_costs: bool) -> dict[str, list[str | tuple[str, Any]]]:
    """For each option that holds an array: its arrays under their names, and the names of columns beside them."""
    roles = [*ROLES, *COSTS] if with_costs else ROLES
    found = {role: list(_items(role, options[role])) for role in roles if isinstance(options.get(role), Sized)}
    return {role: items for role, items in found.items() if any(isinstance(item, tuple) for item in items)}


def _items(role: str, given: Any) -> Iterator[str | tuple[str, Any]]:
    if isinstance(given, Mapping) or hasattr(given, "columns"):
        yield from ((str(name), given[name]) for name in getattr(given, "columns", given))
    elif isinstance(given, str) or not isinstance(given, Sized):
        yield str(given)
    elif not OPTIONS[role].repeats or _are_values(given):
        name = getattr(given, "name", None)
        yield name if isinstance(name, str) and name.strip() else role, given
    else:
        for item in given:  # type: ignore[attr-defined]
            yield from _items(role, item)


def _are_values(given: Any) -> bool:
    """Where an option takes a list of names too. Those do not keep repeating, and are never fractions."""
    first = list(islice(given, _MOST_NAMES + 1))
    if len(first) > _MOST_NAMES:
        return True
    cells = [str(cell) for cell in first if isinstance(cell, str) or not isinstance(cell, Sized)]
    return len(cells) - len(set(cells)) > 1 or any(isinstance(cell, float) for cell in first)
