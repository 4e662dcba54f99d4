"""What each stage makes of one draft: the tags that it nominates, and its features for any candidates."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from tagwise.model.arrays import Array


@dataclass(frozen=True)
class Counts:
    """Occurrences by variant of the draft, by field, and by term or name."""

    terms: Array
    names: Array


@dataclass(frozen=True)
class Candidates:
    tags: Array
    column_of: Array  # For every tag of the model, its position in `tags`, or else len(tags).


# Gives arrays by variant, feature and candidate.
Describe = Callable[[Counts], list[Array]]


class Opinion(ABC):
    @abstractmethod
    def nominate(self, promise: Array) -> None:
        """Adds a rough chance of being right to the tags that this stage has in mind."""

    @abstractmethod
    def on(self, candidates: Candidates) -> Describe:
        """Does the look-ups once, so that describing many variants of the draft is only matrix products."""
