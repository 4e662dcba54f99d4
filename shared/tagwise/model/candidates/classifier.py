"""A bag of term embeddings, scored against the tags that have enough examples."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tagwise.arrays import Array, log_softmax, product, totals
from tagwise.model.candidates.base import Candidates, Features, Scores, Source, by_field
from tagwise.model.features.embeddings import Embeddings, tf_idf
from tagwise.model.features.lexicon import Counts, Reading
from tagwise.text.spans import PROSE

_LIKELY = -8  # The log chance from which a tag is proposed.
_FLOOR = -14


@dataclass(frozen=True)
class Classifier:
    """Covers the first terms and the first tags of the model's lists, which are the commonest."""

    idf: Array
    embeddings: Embeddings
    field_gains: Array  # By whether the draft has prose, by field and by dimension.
    context: Array  # Stands for when the question is asked.
    hidden_in: Array
    hidden_out: Array
    tag_vectors: Array  # Stored in half precision.
    tag_biases: Array

    @cached_property
    def outputs(self) -> Array:
        return self.tag_vectors.astype(np.float32)


class ClassifierSource(Source):
    def __init__(self, classifier: Classifier, reading: Reading, whole: Counts) -> None:
        self._classifier, self._drafts, self._cells = classifier, reading.drafts, len(reading.terms.id)
        self._covered = (reading.terms.id < len(classifier.idf)).nonzero()[0]
        self._terms, self._draft = reading.terms.id[self._covered], reading.terms.draft[self._covered]
        self._weights, self._shares, vectors = self._embed(whole)
        self.log_chances = log_softmax(product(vectors[0], classifier.outputs.T) + classifier.tag_biases)

    def propose(self) -> Scores:
        likely = (self.log_chances.ravel() > _LIKELY).nonzero()[0]
        chances = np.exp(self.log_chances.take(likely))
        return Scores(*np.divmod(likely, self.log_chances.shape[1]), np.minimum(1, 2.5 * chances))

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        classifier = self._classifier
        covered = candidates.tag < len(classifier.tag_biases)
        tags = candidates.tag * covered
        if counts.deleted is None:
            shares, log_chances, columns = self._shares, self.log_chances[None], tags
        else:  # Deleting a word makes no unlikely tag likely, so the others need no second scoring.
            rivals = np.union1d((self.log_chances > _LIKELY - 1).nonzero()[1], tags)
            _, shares, vectors = self._embed(counts)
            log_chances = log_softmax(product(vectors, classifier.outputs[rivals].T) + classifier.tag_biases[rivals])
            columns = rivals.searchsorted(tags)
        own = np.where(covered, np.maximum(log_chances[:, candidates.draft, columns], _FLOOR), _FLOOR)
        outputs = classifier.outputs.take(tags, axis=0).reshape(*candidates.shape, -1)
        pulls = shares.transpose(0, 2, 1, 3) @ outputs.transpose(0, 2, 1)
        return {
            "classifier log chance": own,
            "classifier chance": np.exp(own),
            "classifier lag": own - log_chances.max(axis=2).take(candidates.draft, axis=1),
            **by_field("classifier pull", pulls.transpose(0, 2, 1, 3).reshape(len(pulls), *own.shape) * covered),
            "classified": covered,
        }

    def pulls(self, tags: Array) -> Array:
        """By cell and tag: roughly how far the term moves the tag's logit."""
        classifier, covered = self._classifier, tags < len(self._classifier.tag_biases)
        vectors = classifier.embeddings.vectors(self._terms) * self._weights.sum(axis=(0, 1))[:, None]
        pulls = np.zeros((self._cells, len(tags)), np.float32)
        pulls[self._covered] = product(vectors, classifier.outputs[tags * covered].T) * covered
        return pulls

    def _embed(self, counts: Counts) -> tuple[Array, Array, Array]:
        """The terms' weights, each field's share of the draft's vector, and that vector after the hidden layer."""
        classifier, terms = self._classifier, counts.terms.take(self._covered, axis=2)
        weights = tf_idf(terms, classifier.idf[self._terms], self._draft, self._drafts)
        has_prose = totals(terms[PROSE], self._draft, self._drafts) > 0
        shares = classifier.embeddings.pool(self._terms, weights, self._draft, self._drafts)
        shares *= classifier.field_gains.transpose(1, 0, 2).take(has_prose, axis=1)
        vectors = shares.sum(axis=0) + classifier.context
        vectors += product(np.maximum(product(vectors, classifier.hidden_in), 0), classifier.hidden_out)
        return weights, shares, vectors
