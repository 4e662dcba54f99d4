"""The few array operations that NumPy lacks."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Arrays = dict[str, Array]

# OpenBLAS starts threads for a product of more multiplications than this, and waking them costs more than they save.
_ONE_THREAD = 440_000


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def sigmoid(logits: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances


def logit(chances: Array) -> Array:
    logits: Array = np.log(chances / (1 - chances))
    return logits


def log_softmax(logits: Array) -> Array:
    """Along the last axis, in place."""
    logits -= logits.max(axis=-1, keepdims=True, initial=-np.inf)
    logits -= np.log(np.exp(logits).sum(axis=-1, keepdims=True) + 1e-30)
    return logits


def product(left: Array, right: Array) -> Array:
    """`left @ right`, in slices that stay on the caller's thread, with no process-wide setting."""
    rows = left.reshape(prod(left.shape[:-1]), left.shape[-1])
    (height, depth), width = rows.shape, right.shape[1]
    if height * depth * width <= _ONE_THREAD:
        result: Array = rows @ right
    else:
        result, step = np.empty((height, width), np.float32), _ONE_THREAD // (depth * min(height, width)) + 1
        for part in (slice(start, start + step) for start in range(0, max(height, width), step)):
            across, down = (slice(None), part) if height >= width else (part, slice(None))
            np.matmul(rows[down], right[:, across], out=result[down, across])
    return result.reshape(*left.shape[:-1], width)


def runs(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """For runs of consecutive numbers laid end to end: the run that each number belongs to, and the number."""
    owner = np.arange(len(starts)).repeat(lengths)
    return owner, (starts + lengths - lengths.cumsum()).repeat(lengths) + np.arange(len(owner))


def firsts(ordered: Array) -> Array:
    """Marks the first of each run of equal values."""
    first = np.empty(len(ordered), bool)
    first[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return first


def distinct(keys: Array) -> tuple[Array, Array]:
    """As `np.unique` with the inverse, which one plain sort gives several times faster."""
    bits = len(keys).bit_length()
    ordered = keys << bits | np.arange(len(keys))
    ordered.sort()
    values = ordered >> bits
    first = firsts(values)
    inverse = np.empty(len(keys), np.intp)
    inverse[ordered & (1 << bits) - 1] = first.cumsum() - 1
    return values[first], inverse


def totals(values: Array, groups: Array, size: int) -> Array:
    """The sum of each of `size` groups along the last axis."""
    shape, rows = values.shape[:-1], prod(values.shape[:-1])
    cells = groups if rows == 1 else np.arange(0, rows * size, size or 1)[:, None] + groups
    return np.bincount(cells.ravel(), values.ravel(), rows * size).astype(np.float32).reshape(*shape, size)
