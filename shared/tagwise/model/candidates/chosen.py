"""The tags that the asker has chosen already, and those that tend to go with them."""

import numpy as np

from tagwise.model.candidates.base import Candidates, Features, Scores, Source, TagIds, keys_of
from tagwise.model.candidates.tag_graph import TagGraph
from tagwise.model.features.lexicon import Counts


class ChosenSource(Source):
    def __init__(self, graph: TagGraph, chosen: TagIds) -> None:
        self._graph, self._chosen, self.key = graph, chosen, keys_of(chosen, len(graph.share))

    def propose(self) -> Scores:
        return Scores(self.key, np.full(len(self.key), 1.5, np.float32))

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        is_chosen = follows = number = np.zeros(candidates.key.shape, np.float32)
        if len(self.key):
            is_chosen = candidates.total(np.ones(len(self.key), np.float32), self.key)
            tags = self.key % len(self._graph.share)
            beside = self._graph.neighbours.look_up(tags)
            follows = np.sqrt(candidates.total(beside.rate, (self.key - tags)[beside.row] + beside.tag))
            number = np.array([[min(len(some), 4)] for some in self._chosen])
        return {"chosen": is_chosen, "follows chosen tags": follows, "chosen tags": number}
