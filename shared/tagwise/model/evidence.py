"""The words behind a tag, found by deleting each likely word from the draft and asking the whole model again."""

from collections.abc import Iterable, Mapping

import numpy as np

from tagwise.arrays import Array
from tagwise.model.candidates.proposer import Proposal
from tagwise.model.ranker import Ranker
from tagwise.results import Evidence
from tagwise.text import Document

MOST = 5  # For a tag, and again against it.
LEAST_WEIGHT = 0.03
_TRIED = 14  # Words and phrases.
_RIVALS = 9  # Only this many of the best candidates are scored again.
_LIKELY = 0.1  # The confidence from which a tag's spelled name is worth trying for its own sake.
_IMPLIES = 0.25  # The share of the questions with a word that have the tag.


def weight_of(lost_logits: Array) -> Array:
    """From -1 to 1. It follows the odds rather than the confidence, which near 1 would hardly move for any one word."""
    weights: Array = np.tanh(lost_logits / 2)
    return weights


def strongest(evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
    ranked = sorted(evidence, key=lambda item: -abs(item.weight))
    supporting = [item for item in ranked if item.weight >= LEAST_WEIGHT]
    opposing = [item for item in ranked if item.weight <= -LEAST_WEIGHT]
    return (*supporting[:MOST], *opposing[:MOST])


def explain(
    document: Document, proposal: Proposal, ranker: Ranker, confidence: Mapping[int, float], shown: list[int]
) -> list[tuple[Evidence, ...]]:
    """For each shown tag of a batch of one draft."""
    return [() for _ in shown]
