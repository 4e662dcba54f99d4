"""How common each tag is in each era, and which tags go together."""

from collections.abc import Iterable, Set

import numpy as np
from scipy import sparse

from tagwise.corpus.prepare.corpus import Corpus
from tagwise.corpus.tags import TagTables
from tagwise.arrays import Array
from tagwise.model.table import Table
from tagwise.training.features.catalogue import Catalogue
from tagwise.training.features.encoding import Rows, Sparse, count_matrix
from tagwise.training.features.eras import ERAS, Eras
from tagwise.training.features.statistics import strongest

_NEIGHBOURS = 24
_TAGS_A_QUESTION = 3
# The related-tag table covers all years. It counts as this many questions a tag at most, so that newer ones tell.
_TABLE_WEIGHT = 200


class TagGraph:
    """Every figure can leave some questions out, so that they don't give their own tags away to the ranker."""

    def __init__(
        self, corpus: Corpus, tables: TagTables, catalogue: Catalogue, eras: Eras, ids: Set[int | None]
    ) -> None:
        self._catalogue = catalogue
        sets = [(id_, tags) for id_, tags in tables.tag_sets if id_ is None or id_ not in ids]
        self._sets = count_matrix([catalogue.ids_of(tags) for _, tags in sets], len(catalogue.tags))
        self._set_eras = eras.of([id_ for id_, _ in sets], [None] * len(sets))
        pairs = self._pair_matrix((a, b, count) for (a, b), count in corpus.pairs.items())
        related = self._pair_matrix((a, b, n) for a, row in tables.related.items() for b, n in row.items())
        listed = np.maximum(catalogue.listed_counts, related.max(axis=1).toarray().ravel()) * (related.sum(axis=1) > 0)
        weight = np.minimum(1, _TABLE_WEIGHT / np.maximum(listed, 1))
        self._together = pairs + pairs.T + self._sets.T @ self._sets + sparse.diags_array(weight) @ related
        self._alone = catalogue.counts + self._sets.sum(axis=0) + weight * listed

    def neighbours(self, left_out: Rows) -> Table:
        together = self._together - left_out.tags.T @ left_out.tags
        together = (together - sparse.diags_array(together.diagonal())).tocsr()
        rates = (sparse.diags_array(1 / (self._alone - left_out.tags.sum(axis=0) + 2)) @ together).tocsr()
        rates.data = np.minimum(rates.data, 1) * (rates.data > 0.008)
        return strongest(rates, _NEIGHBOURS)

    def share(self, left_out: Rows) -> Array:
        counts, listed = self._catalogue.counts - left_out.tags.sum(axis=0), self._catalogue.listed_counts
        blend = np.maximum(listed / max(1, listed.sum()), 0.3 * counts / counts.sum()) if listed.any() else counts
        share: Array = _TAGS_A_QUESTION * blend / blend.sum()
        return share.astype(np.float32)

    def facts(self, rows: Rows, left_out: Rows) -> Array:
        """By era, feature and tag. The last feature says that the question is broad."""
        share, counts = self.share(left_out), self._catalogue.counts - left_out.tags.sum(axis=0)
        by_era = []
        for era in range(ERAS):
            now = rows.era == era
            broad = rows.tags[now & (rows.source == 0)].sum(axis=0) + self._sets[self._set_eras == era].sum(axis=0)
            expected = share * broad.sum() / _TAGS_A_QUESTION
            columns = [
                np.log(share + 1e-8),
                np.log((broad + 2) / (expected + 2)),
                np.log1p(counts),
                np.log1p(rows.tags[now].sum(axis=0)),
                self._catalogue.listed_counts == 0,
                np.full(len(share), era),
                np.ones(len(share)),
            ]
            by_era.append(columns)
        return np.array(by_era, np.float32)

    def _pair_matrix(self, pairs: Iterable[tuple[str, str, int]]) -> Sparse:
        id_of, size = self._catalogue.id_of, len(self._catalogue.tags)
        known = [(i, j, n) for a, b, n in pairs if (i := id_of(a)) is not None and (j := id_of(b)) is not None]
        first, second, count = np.array(known, np.int64).reshape(-1, 3).T
        return sparse.csr_array((count.astype(np.float64), (first, second)), (size, size))
