"""Nested dataclasses of arrays, numbers and names, as the flat table of arrays that a file holds."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from tagwise.arrays import Array, Arrays


def pack(names: Iterable[str]) -> Array:
    """As lines of UTF-8."""
    return np.frombuffer("".join(f"{name}\n" for name in names).encode(), np.uint8)


def unpack(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


def flatten(value: Any, path: str = "") -> Arrays:
    if not is_dataclass(value):
        return {path: pack(value) if isinstance(value, list) else np.atleast_1d(value)}
    parts = (flatten(getattr(value, field.name), _join(path, field.name)) for field in fields(value))
    return {name: array for part in parts for name, array in part.items()}


def restore(kind: Any, arrays: Arrays, path: str = "") -> Any:
    if is_dataclass(kind) and isinstance(kind, type):
        return kind(*(restore(field.type, arrays, _join(path, field.name)) for field in fields(kind)))
    return unpack(arrays[path]) if kind == list[str] else int(arrays[path][0]) if kind is int else arrays[path]


def _join(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name
