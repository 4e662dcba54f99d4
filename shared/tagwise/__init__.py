"""Suggests Stack Overflow tags for a question while it is being written. docs/python.md is the guide."""

from importlib import import_module
from typing import TYPE_CHECKING

from tagwise.errors import DraftTooLargeError, InvalidRequestError, ModelError, TagwiseError
from tagwise.results import Advice, Evidence, Suggestion, Suggestions, Tag

if TYPE_CHECKING:
    from tagwise.tagger import Tagger

__all__ = [
    "Advice",
    "DraftTooLargeError",
    "Evidence",
    "InvalidRequestError",
    "ModelError",
    "Suggestion",
    "Suggestions",
    "Tag",
    "Tagger",
    "TagwiseError",
]


def __getattr__(name: str) -> object:
    """Imports `Tagger` on first use, so that `tagwise --help` need not wait for NumPy."""
    if name == "Tagger":
        return import_module("tagwise.tagger").Tagger
    raise AttributeError(f"module 'tagwise' has no attribute {name!r}")
