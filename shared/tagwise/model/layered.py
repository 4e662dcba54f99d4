"""A site's own model on top of a base model, which lends it what the world's questions teach."""

from collections.abc import Mapping, Sequence

from tagwise.model.base import Model, Query
from tagwise.model.candidates.base import Candidates, Features, Scores, Source
from tagwise.model.features.lexicon import Counts

_DEPTH = 30  # The base's tags that are heard for each draft.
_UNHEARD = 0.001  # The confidence in any other.


class BaseSource(Source):
    """The base's confidence in those of the site's tags that it knows."""

    def __init__(self, base: Model, queries: Sequence[Query], names: Sequence[str], ids: Mapping[str, int]) -> None:
        self._base, self._names = base, names
        chosen = [frozenset(map(base.tags.current_name, query.chosen)) for query in queries]
        self.answers = base.predict(
            [Query(q.document, tags, 0, _DEPTH) for q, tags in zip(queries, chosen, strict=True)]
        )

    def propose(self) -> Scores:
        raise NotImplementedError

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        raise NotImplementedError
