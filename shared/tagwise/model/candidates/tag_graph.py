"""How common tags are and which go together. It picks the candidates, and adds the companions of the best."""

from dataclasses import dataclass

import numpy as np

from tagwise.arrays import Array, firsts
from tagwise.model.candidates.base import Candidates, Scores
from tagwise.model.candidates.table import Table

_LEADERS = 10
_LEAST_SCORE = 2e-4


@dataclass(frozen=True)
class TagGraph:
    neighbours: Table  # From a tag to the share of its questions that have another.
    share: Array  # By tag: the share of questions that have it, or 0 for one that must never be proposed.

    def select(self, proposed: Scores, required: Scores, drafts: int, most: int) -> Candidates:
        """The `required` tags, and then the best of the others."""
        stride = len(self.share)
        scores = np.zeros(drafts * stride, np.float32)
        telling = (proposed.score > _LEAST_SCORE).nonzero()[0]
        keys = proposed.draft[telling] * stride + proposed.tag[telling]
        np.add.at(scores, keys, proposed.score[telling])
        draft, place, tag = self._best(keys, np.minimum(scores[keys], 1.5), 2 * most)
        shortlist = draft * stride + tag
        own = np.minimum(scores[shortlist], 1.5)
        # A tag is likelier when the tags that usually accompany it are, and so are the leaders' companions.
        beside = self.neighbours.look_up(tag, draft)
        companions = beside.draft * stride + beside.tag
        support = np.bincount(beside.row, beside.rate * np.minimum(scores.take(companions), 1), len(shortlist))
        scores[shortlist] = own * (1 + 4 * np.minimum(support, 1))
        led = (place < _LEADERS)[beside.row].nonzero()[0]
        np.add.at(scores, companions[led], beside.rate[led] * np.minimum(own, 1)[beside.row[led]])
        forced = required.draft * stride + required.tag
        scores[forced] = required.score
        keys = np.concatenate([shortlist, companions[led], forced])
        draft, place, tag = self._best(keys, scores[keys], most)
        tags = np.full((drafts, most), -1)
        tags[draft, place] = tag
        return Candidates(tags, stride)

    def follows(self, tags: Array) -> Array:
        """By draft: the chance of the column's tag given the row's. Bayes' rule fills in what one direction lacks."""
        among, width = Candidates(tags, len(self.share)), tags.shape[1]
        beside = self.neighbours.look_up(among.tag, among.draft)
        found, slots = among.find(beside.draft, beside.tag)
        listed = np.zeros((*tags.shape, width), np.float32)
        listed.reshape(-1)[beside.row[found] * width + slots % width] = beside.rate[found]
        share = self.share[tags] + 1e-12
        reverse = np.minimum(listed.mT * (share[:, None] / share[..., None]), 1)
        return np.where(listed > 0, listed, reverse)

    def _best(self, keys: Array, scores: Array, most: int) -> tuple[Array, Array, Array]:
        """The draft, place and tag of each draft's best keys.

        One sort does it all. Scores are rounded and ties go to the commoner tag, so every platform agrees.
        """
        draft = keys // len(self.share)
        tag = keys - draft * len(self.share)
        ordered = draft << 44 | (~scores.view(np.int32) >> 11 & 2**20 - 1).astype(np.int64) << 24 | tag
        ordered = ordered.compress(self.share.take(tag) > 0)
        ordered.sort()
        ordered = ordered.compress(firsts(ordered))
        draft = ordered >> 44
        place = np.arange(len(draft)) - draft.searchsorted(np.arange(draft[-1] + 1 if len(draft) else 0))[draft]
        kept = (place < most).nonzero()[0]
        return draft[kept], place[kept], ordered[kept] & 2**24 - 1
