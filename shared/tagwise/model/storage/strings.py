"""Lists of names, kept among a model's arrays as lines of UTF-8."""

from collections.abc import Iterable

import numpy as np

from tagwise.model.arrays import Array


def pack(names: Iterable[str]) -> Array:
    return np.frombuffer("".join(f"{name}\n" for name in names).encode(), np.uint8)


def unpack(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]
