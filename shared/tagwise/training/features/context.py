"""Learns how the words around a mention change the odds that its tag is right."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import optimize, sparse

from tagwise.arrays import Array, logit, sigmoid
from tagwise.corpus.batches import batched
from tagwise.model.candidates.context import context_features
from tagwise.model.candidates.mentions import Mentions
from tagwise.model.features.lexicon import Lexicon
from tagwise.text import Document
from tagwise.text.words import CODE
from tagwise.training.features.encoding import Rows

_LEAST_NAMED = 12  # The rate of a rarer name is mostly made of the very mentions that it would be judged on.
_LEAST_RATE = 0.03
_PENALTY = 6.0
_GENERATED_WEIGHT = 5


@dataclass(frozen=True)
class Contexts:
    """By mention."""

    places: Array  # And by feature, in a table of `size` weights.
    prior: Array  # The log odds of its name, whatever the context.
    right: Array
    weight: Array
    question: Array
    size: int

    @classmethod
    def of(cls, drafts: Sequence[Document], rows: Rows, lexicon: Lexicon, mentions: Mentions) -> "Contexts":
        bits, done, columns = min(18, len(drafts).bit_length() + 4), 0, []
        for batch in batched(drafts):
            reading = lexicon.read(batch)
            names = reading.names
            name, rate = names.id[names.cell], mentions.rates(names.id)[names.field, names.cell]
            written = reading.tokens.words.field[names.first] != CODE
            kept = np.flatnonzero(written & (rate > _LEAST_RATE) & (mentions.named[name].max(axis=1) > _LEAST_NAMED))
            places = context_features(reading, kept, rate[kept], bits).T.astype(np.int32)
            columns.append((places, logit(rate[kept]), done + names.draft[names.cell[kept]], name[kept]))
            done += len(batch)
        places, prior, question, name = map(np.concatenate, zip(*columns, strict=True))
        right = rows.tags[question, mentions.tag_of[name].astype(np.intp)] if len(name) else np.zeros(0)
        # A name that one question repeats is one case, not many.
        _, case, repeats = np.unique(question << 24 | name, return_inverse=True, return_counts=True)
        weight = np.where(rows.generated[question], _GENERATED_WEIGHT, 1) / np.sqrt(repeats[case])
        return cls(places, prior, right, weight.astype(np.float32), question, 2**bits)

    def fit(self, seen: Array) -> Array:
        """Logistic regression on the marked questions, with each name's own log odds as a fixed offset."""
        kept = seen[self.question]
        places, prior, right, weight = (array[kept] for array in (self.places, self.prior, self.right, self.weight))
        offsets = np.arange(len(places) + 1, dtype=np.int32) * places.shape[1]
        inputs = sparse.csr_array((np.ones(places.size, np.float32), places.ravel(), offsets), (len(places), self.size))
        scale = (0.15 * (inputs.T @ weight) + _PENALTY) ** -0.5  # Lets rare features converge with the common ones.

        def loss(scaled: Array) -> tuple[float, Array]:
            weights = (scaled * scale).astype(np.float32)
            logits = inputs @ weights + prior
            losses = weight * (np.logaddexp(0, logits) - right * logits)
            gradient = inputs.T @ (weight * (sigmoid(logits) - right)).astype(np.float32) + _PENALTY * weights
            return losses.sum(dtype=float) + _PENALTY / 2 * np.square(weights).sum(dtype=float), gradient * scale

        best = optimize.minimize(loss, np.zeros(self.size), jac=True, method="L-BFGS-B", options={"maxiter": 30})
        weights: Array = (best.x * scale).astype(np.float16)
        return weights
