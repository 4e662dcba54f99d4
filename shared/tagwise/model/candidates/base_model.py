"""The tags that a base model suggests, as candidates for a site's own model."""

from collections.abc import Mapping, Sequence

import numpy as np

from tagwise.arrays import logit
from tagwise.model.base import Model, Query
from tagwise.model.candidates.base import Candidates, Features, Scores, Source, keys_of
from tagwise.model.features.lexicon import Counts

_DEPTH = 30  # The base's tags that are heard for each draft.
_UNHEARD = 0.001  # The confidence in any other.
_NO_OPINION = -2  # The log odds given to a tag that the base lacks, and so can't speak against.


def own_ids(base: Model, ids: Mapping[str, int]) -> dict[str, int]:
    """A site's tags, under the base's names for them. A tag of the very name comes before its synonyms."""
    renamed = {base.tags.current_name(name): id_ for name, id_ in reversed(list(ids.items()))} | dict(ids)
    return {name: id_ for name, id_ in renamed.items() if name in base.tags.ids}


class BaseSource(Source):
    def __init__(self, base: Model, queries: Sequence[Query], ids: Mapping[str, int], known_tags: int) -> None:
        chosen = (frozenset(map(base.tags.current_name, query.chosen)) for query in queries)
        self.answers = base.predict(
            [Query(q.document, tags, 0, _DEPTH) for q, tags in zip(queries, chosen, strict=True)]
        )
        heard = [[tag for tag in tags if tag.name in ids] for tags in self.answers]
        self._key = keys_of([[ids[tag.name] for tag in tags] for tags in heard], known_tags)
        self._confidence = np.array([tag.confidence for tags in heard for tag in tags], np.float32)
        self._best = np.array([[max([_UNHEARD, *(tag.confidence for tag in tags)])] for tags in heard], np.float32)
        self._shared = np.zeros(known_tags, bool)
        self._shared[list(ids.values())] = True

    def propose(self) -> Scores:
        return Scores(self._key, 2 * self._confidence)

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        confidence = candidates.total(self._confidence, self._key).clip(_UNHEARD, 1 - _UNHEARD)
        known = self._shared[candidates.tag]
        return {
            "base confidence": confidence,
            "base log odds": np.where(known, logit(confidence), _NO_OPINION),
            "share of base's best": confidence / self._best,
            "known to base": known,
        }
