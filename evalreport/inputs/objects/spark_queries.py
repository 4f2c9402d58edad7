"""The two queries that a Spark cluster runs. Neither returns a row of the frame."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any


def is_vector(kind: str) -> bool:
    return kind == "vector" or kind.startswith("array<")


def survey(frame: Any, scores: Mapping[str, str], texts: Sequence[str]) -> tuple[list[float], dict[str, list[str]]]:
    """The scores' interquartile ranges, and each text column's first and last value in alphabetical order."""
    from pyspark.sql import functions

    numbers = [_numbers(name, kind)[0] if is_vector(kind) else _numbers(name, kind) for name, kind in scores.items()]
    quartiles = [
        functions.percentile_approx(functions.nanvl(one, functions.lit(None)), [0.25, 0.75]) for one in numbers
    ]
    ends = [functions.array(functions.min(_column(name)), functions.max(_column(name))) for name in texts]
    _, *found = frame.agg(functions.count("*"), *quartiles, *ends).first()
    ranges = [pair[1] - pair[0] for pair in found[: len(scores)] if pair]
    return ranges, {name: [*filter(None, pair)] for name, pair in zip(texts, found[len(scores) :], strict=True)}


def count(
    frame: Any, columns: Mapping[str, str], rounded: Collection[str], decimals: int, most: int
) -> list[tuple[Any, ...]]:
    """Each combination of the columns' values, and then how many rows have it. Times are taken by their day."""
    from pyspark.sql import functions

    def key(name: str, kind: str) -> Any:
        if name not in rounded:
            return functions.to_date(_column(name)) if kind.startswith("timestamp") else _column(name)
        if is_vector(kind):
            return functions.transform(_numbers(name, kind), lambda number: functions.round(number, decimals))
        return functions.round(_numbers(name, kind), decimals)

    keys = frame.select([key(name, kind).alias(f"key{at}") for at, (name, kind) in enumerate(columns.items())])
    return list(map(tuple, keys.groupBy(keys.columns).count().limit(most).collect()))


def _column(name: str) -> Any:
    """Unquoted, a dot would lead into a struct."""
    from pyspark.sql import functions

    return functions.col("`" + name.replace("`", "``") + "`")


def _numbers(name: str, kind: str) -> Any:
    if kind == "vector":
        from pyspark.ml.functions import vector_to_array

        return vector_to_array(_column(name))
    return _column(name).cast("array<double>" if is_vector(kind) else "double")
