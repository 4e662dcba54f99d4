"""Nested dataclasses of arrays and names, as the flat table of arrays that a file holds."""

from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from tagwise.model.arrays import Arrays
from tagwise.model.storage.strings import pack, unpack

T = TypeVar("T")


def flatten(value: Any, path: str = "") -> Arrays:
    if not is_dataclass(value):
        return {path: pack(value) if isinstance(value, list) else value}
    parts = (flatten(getattr(value, field.name), _join(path, field.name)) for field in fields(value))
    return {name: array for part in parts for name, array in part.items()}


def restore(kind: type[T], arrays: Arrays, path: str = "") -> T:
    if not is_dataclass(kind):
        value: Any = unpack(arrays[path]) if kind == list[str] else arrays[path]
        return value  # type: ignore[no-any-return]
    return kind(*(restore(field.type, arrays, _join(path, field.name)) for field in fields(kind)))  # type: ignore[arg-type]


def _join(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name
