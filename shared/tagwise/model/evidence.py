"""The words behind a tag, found by deleting each likely word from the draft and asking the whole model again."""

from collections.abc import Iterable, Mapping

import numpy as np

from tagwise.arrays import Array
from tagwise.model.candidates.base import Candidates
from tagwise.model.candidates.proposer import Proposal
from tagwise.model.phrases import Phrases
from tagwise.model.ranker import Ranker
from tagwise.results import Evidence
from tagwise.text import Document

MOST = 5  # For a tag, and again against it.
LEAST_WEIGHT = 0.03
_TRIED = 10  # Words and phrases, beside each tag's first.
_TOGETHER = 3  # A tag's likeliest phrases are also deleted all at once.
_RIVALS = 8  # Only this many of the best candidates are scored again.
_WORDS_AT_ONCE = 60_000  # Over all variants of the draft, which bounds the memory that explaining takes.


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
    phrases = Phrases(proposal, confidence, np.array(shown))
    leads = phrases.leads
    ranks = np.argsort(-leads, axis=1, kind="stable")[:, :_TOGETHER]
    # Each tag gets its turn, however much the words pull on the others; words against it count for less.
    interest = (np.maximum(leads, -0.8 * leads) / (np.abs(leads).max(axis=1, keepdims=True) + 1) * 2).max(axis=0)
    tried = np.union1d(ranks[:, 0], np.argsort(-interest, kind="stable")[:_TRIED])
    tried = tried[interest[tried] > 0]
    leads, alone = leads[:, tried], phrases.places(tried)
    together = (ranks[..., None] == tried).any(axis=1) & (leads > 0)
    deleted = np.concatenate([np.zeros((1, alone.shape[1]), bool), alone, together @ alone])

    logits = _logits_without(deleted, proposal, ranker, confidence, shown)
    lost = logits[0] - logits[1:]
    each = lost[: len(tried)].T
    # The ranker is not monotonic, but a word that points at a tag by every other sign does not speak against it.
    each = np.where(leads >= 0, np.maximum(each, 0), each)
    # Words that say the same thing each lose little alone, so they share what they lose only together.
    shared = np.maximum(lost[len(tried) :].diagonal() - (each * together).sum(axis=1), 0)
    each += shared[:, None] * leads * together / ((leads * together).sum(axis=1, keepdims=True) + 1e-6)
    weights = weight_of(each.astype(float))
    foremost = (ranks[:, :1] == tried) & (leads > 0)
    weights[foremost] = np.maximum(weights[foremost], LEAST_WEIGHT)

    texts = [phrases.spell(phrase, document) for phrase in tried.tolist()]
    pairs = (zip(texts, row, strict=True) for row in weights.tolist())
    return [strongest(Evidence(*pair) for pair in row if abs(pair[1]) >= LEAST_WEIGHT) for row in pairs]


def _logits_without(
    deleted: Array, proposal: Proposal, ranker: Ranker, confidence: Mapping[int, float], shown: list[int]
) -> Array:
    """By variant of the draft and shown tag."""
    best = sorted(confidence, key=lambda tag: -confidence[tag])[:_RIVALS]
    tags = list(dict.fromkeys([*shown, *proposal.chosen.key.tolist(), *best]))
    rivals = Candidates(np.array([tags]), len(proposal.proposer.graph.share))
    step = 1 + _WORDS_AT_ONCE // deleted.shape[1]
    features = (proposal.features(rivals, deleted[start : start + step]) for start in range(0, len(deleted), step))
    return np.concatenate([ranker.logits(some, rivals, proposal.links)[:, 0, : len(shown)] for some in features])
