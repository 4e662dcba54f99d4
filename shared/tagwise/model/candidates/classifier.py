"""A bag of term embeddings, scored against the tags that have enough examples."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tagwise.arrays import Array, log_softmax, product
from tagwise.model.candidates.base import Candidates, Features, Scores, Source, by_field
from tagwise.model.features.embeddings import Embeddings, tf_idf
from tagwise.model.features.lexicon import Counts, Reading
from tagwise.text.words import PROSE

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
    def __init__(self, classifier: Classifier, reading: Reading, whole: Counts, origins: Array) -> None:
        self._classifier, self._origins, self._cells = classifier, origins, len(reading.terms.id)
        self._covered = (reading.terms.id < len(classifier.idf)).nonzero()[0]
        self._terms, self._draft = reading.terms.id[self._covered], reading.terms.draft[self._covered]
        self._weights, self._shares, vectors = self._embed(whole)
        self.log_chances = log_softmax(product(vectors, classifier.outputs.T) + classifier.tag_biases)

    def propose(self) -> Scores:
        likely = (self.log_chances.ravel() > _LIKELY).nonzero()[0]
        draft, tag = np.divmod(likely, self.log_chances.shape[1])
        return Scores(self._origins[draft] + tag, np.minimum(1, 2.5 * np.exp(self.log_chances.take(likely))))

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        classifier = self._classifier
        covered = candidates.tag < len(classifier.tag_biases)
        tags = candidates.tag * covered
        if counts.deleted is None:
            shares, log_chances, columns = self._shares, self.log_chances, tags
        else:  # Deleting a word makes no unlikely tag likely, so the others need no second scoring.
            rivals = np.union1d((self.log_chances > _LIKELY - 1).nonzero()[1], tags)
            _, shares, vectors = self._embed(counts)
            log_chances = log_softmax(product(vectors, classifier.outputs[rivals].T) + classifier.tag_biases[rivals])
            columns = rivals.searchsorted(tags)
        drafts, width = len(tags), log_chances.shape[1]
        own = log_chances.reshape(-1, drafts * width).take(columns + np.arange(0, drafts * width, width)[:, None], 1)
        own = np.where(covered, np.maximum(own, _FLOOR), _FLOOR)
        pulls = np.vecdot(shares[..., None, :], classifier.outputs.take(tags, axis=0))
        return {
            "classifier log chance": own,
            "classifier chance": np.exp(own),
            "classifier lag": own - log_chances.max(axis=1).reshape(-1, drafts, 1),
            by_field("classifier pull"): pulls * covered,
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
        classifier, drafts = self._classifier, len(self._origins)
        weights = tf_idf(counts.terms.take(self._covered, axis=2), classifier.idf[self._terms], self._draft, drafts)
        shares = classifier.embeddings.pool(self._terms, weights, self._draft, drafts)
        has_prose = shares[PROSE].any(axis=2)
        shares *= classifier.field_gains.transpose(1, 0, 2).take(has_prose, axis=1)
        vectors = (shares.sum(axis=0) + classifier.context).reshape(-1, len(classifier.context))
        vectors += product(np.maximum(product(vectors, classifier.hidden_in), 0), classifier.hidden_out)
        return weights, shares, vectors
