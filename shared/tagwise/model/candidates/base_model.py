"""The tags that a base model suggests, as candidates for a site's own model."""

from collections.abc import Mapping, Sequence

import numpy as np

from tagwise.arrays import logit
from tagwise.model.base import Model, Query
from tagwise.model.candidates.base import Candidates, Features, Scores, Source
from tagwise.model.features.lexicon import Counts

_DEPTH = 30  # The base's tags that are heard for each draft.
_UNHEARD = 0.001  # The confidence in any other.
_NO_OPINION = -2  # The log odds given to a tag that the base lacks, and so can't speak against.


def own_ids(base: Model, ids: Mapping[str, int]) -> dict[str, int]:
    """A site's tags, under the base's names for them. A tag of the very name comes before its synonyms."""
    renamed = {base.tags.current_name(name): id_ for name, id_ in reversed(list(ids.items()))} | dict(ids)
    return {name: id_ for name, id_ in renamed.items() if name in base.tags.ids}


class BaseSource(Source):
    def __init__(self, base: Model, queries: Sequence[Query], ids: Mapping[str, int]) -> None:
        chosen = (frozenset(map(base.tags.current_name, query.chosen)) for query in queries)
        self.answers = base.predict(
            [Query(q.document, tags, 0, _DEPTH) for q, tags in zip(queries, chosen, strict=True)]
        )
        heard = [
            (d, ids[tag.name], tag.confidence) for d, tags in enumerate(self.answers) for tag in tags if tag.name in ids
        ]
        draft, tag, confidence = np.array(heard).reshape(-1, 3).T
        self._scores = Scores(draft.astype(np.intp), tag.astype(np.intp), confidence.astype(np.float32))
        self._shared = np.fromiter(ids.values(), np.intp)

    def propose(self) -> Scores:
        return self._scores._replace(score=2 * self._scores.score)

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        scores = self._scores
        found, slots = candidates.find(scores.draft, scores.tag)
        confidence = candidates.total(scores.score[found], slots).clip(_UNHEARD, 1 - _UNHEARD)
        best = np.full(candidates.shape[0], _UNHEARD, np.float32)
        np.maximum.at(best, scores.draft, scores.score)
        known = np.isin(candidates.tag, self._shared)
        return {
            "base confidence": confidence,
            "base log odds": np.where(known, logit(confidence), _NO_OPINION),
            "share of base's best": confidence / best[candidates.draft],
            "known to base": known,
        }
