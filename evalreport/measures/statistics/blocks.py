"""Long arrays, a block at a time: temporaries stay in the processor's cache, and blocks run side by side."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np

from evalreport.predictions import Array

BLOCK = 1 << 16
_THREADS = min(4, os.cpu_count() or 1)

T = TypeVar("T")


def in_blocks(length: int, work: Callable[[slice], T]) -> list[T]:
    """Each block's result, in order, so that sums do not depend on the number of threads."""
    blocks = [slice(start, min(start + BLOCK, length)) for start in range(0, length, BLOCK)]
    if len(blocks) < 4 * _THREADS:
        return [work(block) for block in blocks]
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(work, blocks))


def filled(length: int, values: Callable[[slice], Any], dtype: Any = float) -> Array:
    array = np.empty(length, dtype)
    in_blocks(length, lambda block: array.__setitem__(block, values(block)))
    return array


def summed(length: int, terms: Callable[[slice], Any]) -> Any:
    return np.sum(in_blocks(length, terms), axis=0)


def dot(a: Array, b: Array) -> float:
    """Without BLAS, whose own threads would fight ours and change the last digits."""
    return float(np.einsum("i,i", a, b))
