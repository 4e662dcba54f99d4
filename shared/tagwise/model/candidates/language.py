"""The language of a draft's code, from its shapes: a linear model that takes every language as equally likely."""

from dataclasses import dataclass
from math import log

import numpy as np

from tagwise.arrays import Array, log_softmax, totals
from tagwise.model.candidates.base import Candidates, Features, Scores, Source
from tagwise.model.features.embeddings import Embeddings
from tagwise.model.features.lexicon import Counts, Reading

_OWN = ("language", "language chance", "language log chance")


@dataclass(frozen=True)
class Languages:
    tags: Array
    weights: Embeddings  # By shape and language.

    @classmethod
    def none(cls, shapes: int = 0) -> "Languages":
        return cls(np.zeros(0, np.int32), Embeddings.of(np.zeros((shapes, 0), np.float32)))


def shape_weights(counts: Array, draft: Array, drafts: int) -> tuple[Array, Array]:
    """Each shape's weight, and the number of shapes in each draft. More code makes the model surer, but slowly."""
    present = np.sign(counts)
    shapes = totals(present, draft, drafts)
    return present / np.sqrt(shapes + 10).take(draft, axis=-1), shapes


class LanguageSource(Source):
    def __init__(self, languages: Languages, reading: Reading, whole: Counts, origins: Array) -> None:
        self._languages, self._reading = languages, reading
        self._whole = self._classify(whole)
        self._key = (origins[:, None] + languages.tags).ravel()

    def propose(self) -> Scores:
        log_chances, shapes = self._whole
        return Scores(self._key, (np.square(np.exp(log_chances)) * np.sign(shapes)).ravel())

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        log_chances, shapes = self._whole if counts.deleted is None else self._classify(counts)
        chances = np.exp(log_chances)
        values = np.array([np.ones_like(chances), chances, np.maximum(log_chances + 4, -4)])
        return {
            _OWN: candidates.total(values.reshape(*values.shape[:2], len(self._key)), self._key),
            "likeliest language": chances.max(axis=2, keepdims=True, initial=0),
            "code shapes": np.log1p(shapes),
        }

    def pulls(self, tags: Array) -> Array:
        """By cell and tag: roughly how far the shape moves the logit of a tag that is a language."""
        weights = self._languages.weights.vectors(self._reading.shapes.id) / np.sqrt(len(self._reading.shapes.id) + 10)
        pulls: Array = weights @ (self._languages.tags[:, None] == tags)
        return pulls

    def _classify(self, counts: Counts) -> tuple[Array, Array]:
        shapes, drafts = self._reading.shapes, self._reading.drafts
        if not len(shapes.id):  # Many drafts have no code.
            languages = len(self._languages.tags)
            even = np.full((len(counts.shapes), drafts, languages), -log(languages or 1), np.float32)
            return even, np.zeros((*even.shape[:2], 1), np.float32)
        weights, number = shape_weights(counts.shapes, shapes.draft, drafts)
        return log_softmax(self._languages.weights.pool(shapes.id, weights, shapes.draft, drafts)), number[..., None]
