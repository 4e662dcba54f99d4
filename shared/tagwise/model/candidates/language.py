"""The language of a draft's code, from its shapes: a linear model that takes every language as equally likely."""

from dataclasses import dataclass
from math import log

import numpy as np

from tagwise.arrays import Array, log_softmax, totals
from tagwise.model.candidates.base import Candidates, Features, Scores, Source
from tagwise.model.features.embeddings import Embeddings
from tagwise.model.features.lexicon import Counts, Reading


@dataclass(frozen=True)
class Languages:
    tags: Array
    weights: Embeddings  # By shape and language.

    @classmethod
    def none(cls) -> "Languages":
        return cls(np.zeros(0, np.int32), Embeddings.of(np.zeros((0, 0), np.float32)))


def shape_weights(counts: Array, draft: Array, drafts: int) -> tuple[Array, Array]:
    """Each shape's weight, and the number of shapes in each draft. More code makes the model surer, but slowly."""
    present = np.minimum(counts, 1)
    shapes = totals(present, draft, drafts)
    return present / np.sqrt(shapes + 10).take(draft, axis=-1), shapes


class LanguageSource(Source):
    def __init__(self, languages: Languages, reading: Reading, whole: Counts) -> None:
        self._languages, self._reading = languages, reading
        self._whole = self._classify(whole)
        self._draft, column = np.divmod(np.arange(reading.drafts * len(languages.tags)), len(languages.tags) or 1)
        self._tag = languages.tags[column].astype(np.intp)

    def propose(self) -> Scores:
        log_chances, shapes = self._whole
        return Scores(self._draft, self._tag, (np.exp(2 * log_chances) * (shapes > 0)[..., None]).ravel())

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        log_chances, shapes = self._whole if counts.deleted is None else self._classify(counts)
        found, slots = candidates.find(self._draft, self._tag)
        own = log_chances.reshape(len(log_chances), -1)[:, found]
        chance, lift, language = candidates.total(np.array([np.exp(own), np.maximum(own + 4, -4), own * 0 + 1]), slots)
        return {
            "language": language,
            "language chance": chance,
            "language log chance": lift,
            "likeliest language": np.exp(log_chances.max(axis=2, initial=-20)).take(candidates.draft, axis=1),
            "code shapes": np.log1p(shapes).take(candidates.draft, axis=1),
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
            return even, np.zeros(even.shape[:2], np.float32)
        weights, number = shape_weights(counts.shapes, shapes.draft, drafts)
        return log_softmax(self._languages.weights.pool(shapes.id, weights, shapes.draft, drafts)), number
