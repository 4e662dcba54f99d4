"""What the ranker learns from: candidates for questions that the proposing stages never saw."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from tagwise.arrays import Array
from tagwise.model.proposer import CANDIDATES, Proposal
from tagwise.model.table import to_bytes
from tagwise.text import Document


@dataclass(frozen=True)
class Lesson:
    """By candidate, padded to a fixed number. Stacked, it is by question first."""

    features: Array
    tags: Array
    follows: Array
    shares_name: Array
    present: Array
    chosen: Array
    right: Array

    @classmethod
    def of(cls, proposal: Proposal, truth: Sequence[int]) -> "Lesson":
        return cls(
            _padded(proposal.features()[0].astype(np.float16)),
            _padded(proposal.tags.astype(np.int32)),
            _padded(to_bytes(proposal.follows), axes=2),
            _padded(to_bytes(proposal.shares_name), axes=2),
            _padded(np.ones(len(proposal.tags), bool)),
            _padded(proposal.chosen),
            _padded((proposal.tags[:, None] == truth).any(axis=1)),
        )

    @classmethod
    def stack(cls, lessons: Sequence["Lesson"]) -> "Lesson":
        return cls(*(np.stack([getattr(lesson, field.name) for lesson in lessons]) for field in fields(cls)))


def as_being_written(document: Document, truth: Sequence[int], random: np.random.Generator) -> tuple[Document, Array]:
    """The ranker meets half-written drafts and tags already chosen, so some of its lessons are such."""
    if random.random() < 0.12:
        kept = random.random() ** 2
        title = document.title if random.random() < 0.8 or not document.prose else ""
        document = Document(title, *(text[: int(kept * len(text))] for text in (document.prose, document.code)))
    chosen = 0
    if len(truth) > 0 and random.random() < 0.15:
        chosen = min(len(truth), int(random.geometric(0.6)))
    # Askers tend to choose the commonest tag first.
    order = truth if random.random() < 0.5 else random.permutation(truth)
    return document, np.array(order[:chosen], np.intp)


def _padded(array: Array, axes: int = 1) -> Array:
    padded = np.zeros((CANDIDATES,) * axes + array.shape[axes:], array.dtype)
    padded[(slice(len(array)),) * axes] = array
    return padded
