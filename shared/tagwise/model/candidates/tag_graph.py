"""How common tags are and which go together. It picks the candidates, and adds the companions of the best."""

from dataclasses import dataclass

import numpy as np

from tagwise.arrays import Array, firsts, totals
from tagwise.model.candidates.base import Candidates, Scores, origins_of
from tagwise.model.candidates.table import Table

_LEADERS = 10
_LEAST_SCORE = 2e-4


@dataclass(frozen=True)
class TagGraph:
    neighbours: Table  # From a tag to the share of its questions that have another.
    share: Array  # By tag: the share of questions that have it, or 0 for one that must never be proposed.

    def select(self, proposed: Scores, required: Array, origins: Array, most: int) -> Array:
        """By draft: the `required` keys, and then the best of the others."""
        padding = len(origins) * len(self.share)
        scores = np.zeros(padding + 1, np.float32)
        telling = (proposed.score > _LEAST_SCORE).nonzero()[0]
        keys = proposed.key[telling]
        np.add.at(scores, keys, proposed.score[telling])
        shortlist = self._best(keys, np.minimum(scores[keys], 1.5), len(origins), 2 * most).ravel()
        own = np.minimum(scores[shortlist], 1.5)
        # A tag is likelier when the tags that usually accompany it are, and so are the leaders' companions.
        beside = self.neighbours.look_up(shortlist % len(self.share))
        companions = origins.repeat(2 * most)[beside.row] + beside.tag
        support = totals(beside.rate * np.minimum(scores[companions], 1), beside.row, len(shortlist))
        scores[shortlist] = own * (1 + 4 * np.minimum(support, 1))
        lead = np.minimum(own, 1)
        lead.reshape(len(origins), -1)[:, _LEADERS:] = 0
        lent = beside.rate * lead[beside.row]
        led = lent.astype(bool).nonzero()[0]
        np.add.at(scores, companions[led], lent[led])
        scores[required] = 100
        keys = np.concatenate([shortlist, companions[led], required])
        return self._best(keys, scores[keys], len(origins), most)

    def follows(self, candidates: Candidates, slots: Array) -> Array:
        """By draft: the chance of the column's tag given the row's. Bayes' rule fills in what one direction lacks."""
        tags, (drafts, width) = candidates.tag.take(slots), slots.shape
        beside = self.neighbours.look_up(tags.ravel())
        keys = origins_of(drafts, len(self.share)).repeat(width)[beside.row] + beside.tag
        column = np.full(candidates.key.size + 1, width)  # The spare one takes the tags that are not in the slots.
        column[1:][slots] = np.arange(width)
        listed = np.zeros((slots.size, width + 1), np.float32)
        listed[beside.row, column[candidates.numbers(keys)]] = beside.rate
        listed = listed[:, :width].reshape(drafts, width, width)
        share = self.share[tags] + 1e-12
        return np.where(listed, listed, np.minimum(listed.mT * (share[:, None] / share[..., None]), 1))

    def _best(self, keys: Array, scores: Array, drafts: int, most: int) -> Array:
        """Each draft's best keys, and padding.

        One sort does it all. Scores are rounded and ties go to the commoner tag, so every platform agrees.
        """
        known_tags = len(self.share)
        draft = keys // known_tags
        rounded = (scores.view(np.int32) >> 11).astype(np.int64)  # A float's first 20 bits sort as it does.
        ordered = ((draft << 20) - rounded) << 32 | keys
        ordered = ordered[self.share[keys - draft * known_tags].astype(bool)]
        ordered.sort()
        keys = np.concatenate([ordered[firsts(ordered)] & 2**32 - 1, [drafts * known_tags]])
        bounds = (keys // known_tags).searchsorted(np.arange(drafts + 1))[:, None]
        places = bounds[:-1] + np.arange(most)
        places[places >= bounds[1:]] = -1  # The padding, which was put last.
        best: Array = keys[places]
        return best
