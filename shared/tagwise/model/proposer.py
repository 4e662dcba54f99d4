"""Gathers the stages' nominees, adds their neighbours (stage 3), and describes the best for the ranker."""

from dataclasses import dataclass

import numpy as np

from tagwise.model.arrays import Array
from tagwise.model.associations import Associations, AssociationsOpinion
from tagwise.model.classifier import Classifier, ClassifierOpinion
from tagwise.model.lexicon import Reading
from tagwise.model.mentions import Mentions, MentionsOpinion
from tagwise.model.name_parts import NameParts, NamePartsOpinion
from tagwise.model.stages import Candidates, Counts
from tagwise.model.table import Table

CANDIDATES = 56
_SHORTLIST = 120
_LEADERS = 10


@dataclass(frozen=True)
class Proposer:
    classifier: Classifier
    mentions: Mentions
    name_parts: NameParts
    associations: Associations
    neighbours: Table  # From a tag to the share of its questions that have another.
    share: Array  # By tag: the share of questions that have it, or 0 for one that must never be proposed.
    facts: Array  # By feature and tag: what the ranker knows of a tag whatever the draft says.


class Proposal:
    def __init__(self, proposer: Proposer, reading: Reading, chosen: Array) -> None:
        self._proposer, self._reading = proposer, reading
        self._whole = Counts(reading.terms.tally(), reading.names.tally())
        self.classified = ClassifierOpinion(proposer.classifier, reading, self._whole)
        opinions = [
            self.classified,
            MentionsOpinion(proposer.mentions, reading, self._whole),
            NamePartsOpinion(proposer.name_parts, reading, self._whole),
            AssociationsOpinion(proposer.associations, reading, self._whole),
        ]
        promise = np.zeros(len(proposer.share), np.float32)
        for opinion in opinions:
            opinion.nominate(promise)
        self.tags = self._select(promise, chosen)
        column_of = np.full(len(promise), len(self.tags), np.uint8)
        column_of[self.tags] = np.arange(len(self.tags))
        candidates = Candidates(self.tags, column_of)
        self.chosen = (self.tags[:, None] == chosen).any(axis=1)
        self.follows = self._follows(candidates)
        self.shares_name = self._shares_name()
        self._describers = [opinion.on(candidates) for opinion in opinions]

    def features(self, deleted: Array | None = None) -> Array:
        """By variant, candidate and feature. A row of `deleted` marks the words that its variant lacks."""
        counts = self._whole
        if deleted is not None:
            counts = Counts(self._reading.terms.tally(deleted), self._reading.names.tally(deleted))
        blocks = [block for describe in self._describers for block in describe(counts)]
        lengths = np.log1p(counts.terms.sum(axis=2, keepdims=True))
        blocks += [lengths, self._proposer.facts[:, self.tags][None], self.chosen[None, None]]
        features = np.empty((len(lengths), sum(block.shape[1] for block in blocks), len(self.tags)), np.float32)
        row = 0
        for block in blocks:
            features[:, row : row + block.shape[1]] = block
            row += block.shape[1]
        return features.transpose(0, 2, 1)

    def _select(self, promise: Array, chosen: Array) -> Array:
        np.minimum(promise, 1.5, out=promise)
        promise[chosen] = 1.5
        shortlist = self._best(promise, _SHORTLIST)
        own = np.minimum(promise[shortlist], 1)
        beside = self._proposer.neighbours.look_up(shortlist)
        # A nominee is more promising when the tags that usually accompany it are, and so are the leaders' companions.
        support = np.bincount(beside.row, beside.rate * np.minimum(promise[beside.tag], 1), len(shortlist))
        promise *= 0.3
        promise[shortlist] *= 1 + 4 * np.minimum(support, 1)
        led = beside.row.searchsorted(_LEADERS)
        np.add.at(promise, beside.tag[:led], 0.3 * beside.rate[:led] * own[beside.row[:led]])
        promise[chosen] = np.inf
        return self._best(promise, CANDIDATES)

    def _best(self, promise: Array, most: int) -> Array:
        tags = np.flatnonzero(promise > 2e-4)
        tags = tags[self._proposer.share[tags] > 0]
        if len(tags) > most:
            tags = tags[np.argpartition(-promise[tags], most)[:most]]
        best: Array = tags[np.argsort(-promise[tags])]
        return best

    def _follows(self, candidates: Candidates) -> Array:
        """The chance of the column's tag given the row's. Bayes' rule fills in what only the other direction lists."""
        size, share = len(self.tags), self._proposer.share[self.tags]
        listed = self._proposer.neighbours.look_up(self.tags).matrix(size, candidates.column_of, size)
        return np.where(listed > 0, listed, np.minimum(listed.T * share / share[:, None], 1))

    def _shares_name(self) -> Array:
        """How much of the column's name the row's name holds: versions and variants of one tag hold each other."""
        parts = self._proposer.name_parts.parts[:, self.tags]
        rarity = self._proposer.name_parts.rarity[:, self.tags]
        stems = np.sort(parts, axis=None)
        weights = np.zeros((len(self.tags), len(stems)), np.float32)
        weights[np.arange(len(self.tags)), stems.searchsorted(parts)] = rarity / (rarity.sum(axis=0) + 1e-6)
        overlap: Array = np.sign(weights) @ weights.T
        np.fill_diagonal(overlap, 0)
        return overlap
