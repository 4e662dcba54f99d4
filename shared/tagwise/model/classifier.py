"""Stage 1: a bag of term embeddings, scored against the tags that have enough examples."""

from dataclasses import dataclass

import numpy as np

from tagwise.model.arrays import Array
from tagwise.model.lexicon import PROSE, Reading
from tagwise.model.stages import Candidates, Counts, Describe, Opinion


def tf_idf(counts: Array, idf: Array) -> Array:
    """Weights of unit length along the last axis."""
    weights: Array = np.log1p(counts) * idf
    weights /= np.sqrt((weights * weights).sum(axis=-1, keepdims=True)) + 1e-9
    return weights


@dataclass(frozen=True)
class Embeddings:
    """One byte a number, and a scale a row."""

    codes: Array
    scales: Array

    @classmethod
    def of(cls, vectors: Array) -> "Embeddings":
        scales = np.abs(vectors).max(axis=1, keepdims=True) / 127
        return cls(np.rint(vectors / scales).astype(np.int8), scales)

    def vectors(self, ids: Array) -> Array:
        vectors: Array = self.codes.take(ids, axis=0) * self.scales.take(ids, axis=0)
        return vectors


@dataclass(frozen=True)
class Classifier:
    """Covers the first terms and the first tags of the model's lists, which are the commonest."""

    idf: Array
    embeddings: Embeddings
    field_gains: Array  # By whether the draft has prose, by field and by dimension.
    context: Array  # Stands for when the question is asked.
    hidden_in: Array
    hidden_out: Array
    tag_vectors: Array
    tag_biases: Array

    def embed(self, terms: Array, counts: Array) -> Array:
        """Each field's share of the draft's vector, by variant and field."""
        covered = terms.searchsorted(len(self.idf))
        terms, counts = terms[:covered], counts[..., :covered]
        weights = tf_idf(counts, self.idf[terms]).reshape(counts.shape[0] * counts.shape[1], covered)
        pooled = (weights @ self.embeddings.vectors(terms)).reshape(*counts.shape[:2], -1)
        shares: Array = pooled * self.field_gains[counts[:, PROSE].any(axis=1).astype(np.intp)]
        return shares

    def log_chances(self, shares: Array) -> Array:
        draft = shares.sum(axis=1) + self.context
        draft += np.maximum(draft @ self.hidden_in, 0) @ self.hidden_out
        logits: Array = draft @ self.tag_vectors.T + self.tag_biases
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return logits


class ClassifierOpinion(Opinion):
    def __init__(self, classifier: Classifier, reading: Reading, whole: Counts) -> None:
        self._classifier, self._terms, self._whole = classifier, reading.terms.ids, whole
        self._scores = self._score(whole)

    def nominate(self, promise: Array) -> None:
        log_chances = self._scores[1][0]
        likely = np.flatnonzero(log_chances > -8)
        promise[likely] += np.minimum(1, 2.5 * np.exp(log_chances[likely]))

    def on(self, candidates: Candidates) -> Describe:
        covered = candidates.tags < len(self._classifier.tag_biases)
        tags = candidates.tags * covered
        vectors = self._classifier.tag_vectors[tags].T * covered

        def describe(counts: Counts) -> list[Array]:
            shares, log_chances = self._scores if counts is self._whole else self._score(counts)
            own = np.where(covered, np.maximum(log_chances[:, None, tags], -14), -14)
            best = log_chances.max(axis=1)[:, None, None]
            return [own, np.exp(own), own - best, shares @ vectors, covered[None, None]]

        return describe

    def pull(self, tags: Array) -> Array:
        """By term and tag: roughly how far the term moves the tag's logit."""
        classifier, covered = self._classifier, self._terms.searchsorted(len(self._classifier.idf))
        terms = self._terms[:covered]
        weights = tf_idf(self._whole.terms[0, :, :covered], classifier.idf[terms]).sum(axis=0)
        vectors = classifier.tag_vectors[tags[tags < len(classifier.tag_biases)]]
        pulls = np.zeros((len(self._terms), len(tags)), np.float32)
        pulls[:covered, tags < len(classifier.tag_biases)] = classifier.embeddings.vectors(terms) @ vectors.T
        pulls[:covered] *= weights[:, None]
        return pulls

    def _score(self, counts: Counts) -> tuple[Array, Array]:
        shares = self._classifier.embed(self._terms, counts.terms)
        return shares, self._classifier.log_chances(shares)
