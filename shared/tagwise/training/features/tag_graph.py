"""How common each tag is in each era, and which tags go together."""

from collections.abc import Iterable, Set

import numpy as np
from scipy import sparse

from tagwise.arrays import Array
from tagwise.corpus.prepare.corpus import Corpus
from tagwise.corpus.tags import TagTables
from tagwise.model.candidates.tag_graph import TagGraph
from tagwise.training.features.catalogue import Catalogue
from tagwise.training.features.encoding import Rows, Sparse, count_matrix
from tagwise.training.features.eras import Eras
from tagwise.training.features.statistics import strongest

_NEIGHBOURS = 18
TAGS_A_QUESTION = 3
# The related-tag table covers all years. It counts as this many questions a tag at most, so that newer ones tell.
_TABLE_WEIGHT = 200


class TagCounts:
    """Every figure can leave some questions out, so that they don't give their own tags away to the ranker."""

    def __init__(
        self, corpus: Corpus, tables: TagTables, catalogue: Catalogue, eras: Eras, ids: Set[int | None]
    ) -> None:
        self._catalogue = catalogue
        sets = [each for each in tables.tag_sets if each.id is None or each.id not in ids]
        self._sets = count_matrix([catalogue.ids_of(each.tags) for each in sets], len(catalogue.tags))
        self._set_eras = eras.of([each.id for each in sets], [each.created for each in sets])
        pairs = self._pair_matrix((a, b, count) for (a, b), count in corpus.pairs.items())
        related = self._pair_matrix((a, b, n) for a, row in tables.related.items() for b, n in row.items())
        listed = np.maximum(catalogue.earlier_counts, related.max(axis=1).toarray().ravel()) * (related.sum(axis=1) > 0)
        weight = np.minimum(1, _TABLE_WEIGHT / np.maximum(listed, 1))
        self._together = pairs + pairs.T + self._sets.T @ self._sets + sparse.diags_array(weight) @ related
        self._alone = catalogue.counts + self._sets.sum(axis=0) + weight * listed

    def graph(self, left_out: Rows) -> TagGraph:
        together = self._together - left_out.tags.T @ left_out.tags
        together = (together - sparse.diags_array(together.diagonal())).tocsr()
        rates = (sparse.diags_array(1 / (self._alone - left_out.tags.sum(axis=0) + 2)) @ together).tocsr()
        rates.data = np.minimum(rates.data, 1) * (rates.data > 0.01)
        return TagGraph(strongest(rates, _NEIGHBOURS), self._share(left_out))

    def priors(self, rows: Rows, left_out: Rows, era: int) -> dict[str, Array]:
        """The features that no draft changes, by tag, for a broad question of the era."""
        catalogue, share, now = self._catalogue, self._share(left_out), (rows.era == era) & ~rows.generated
        broad = rows.tags[now & (rows.source == 0)].sum(axis=0) + self._sets[self._set_eras == era].sum(axis=0)
        expected = share * broad.sum() / TAGS_A_QUESTION
        return {
            "share": np.log(share + 1e-8),
            "trend": np.log((broad + 2) / (expected + 2)),
            "growth": np.log((catalogue.listed_counts + 5) / (catalogue.earlier_counts + 5)),
            "examples": np.log1p(catalogue.counts - left_out.tags.sum(axis=0)),
            "recent examples": np.log1p(rows.tags[now].sum(axis=0)),
            "uncounted": catalogue.earlier_counts == 0,
            "era": np.full(len(share), era),
            "broad": np.ones(len(share)),
        }

    def _share(self, left_out: Rows) -> Array:
        known, listed = self._catalogue.counts, self._catalogue.listed_counts
        counts = known - left_out.tags.sum(axis=0)
        if ((known == 0) & (listed == 0)).any():  # For tags known only by name, the ranker must meet others like them.
            counts = np.maximum(counts, 0.5)
        blend = np.maximum(listed / max(1, listed.sum()), 0.3 * counts / counts.sum()) if listed.any() else counts
        share: Array = TAGS_A_QUESTION * blend / blend.sum()
        return share.astype(np.float32)

    def _pair_matrix(self, pairs: Iterable[tuple[str, str, int]]) -> Sparse:
        ids, size = self._catalogue.ids, len(self._catalogue.tags)
        known = [(ids[a], ids[b], count) for a, b, count in pairs if a in ids and b in ids]
        first, second, count = np.array(known, np.int64).reshape(-1, 3).T
        return sparse.csr_array((count.astype(np.float64), (first, second)), (size, size))
