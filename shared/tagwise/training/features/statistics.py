"""The counted stages: mentions, name parts, associations, neighbours and popularity."""

import numpy as np
from scipy import sparse

from tagwise.arrays import Array
from tagwise.model.associations import Associations
from tagwise.model.lexicon import FIELDS, LONGEST_NAME, TITLE
from tagwise.model.mentions import Mentions
from tagwise.model.name_parts import NameParts
from tagwise.model.table import Table, to_bytes
from tagwise.training.features.catalogue import Catalogue, name_parts
from tagwise.training.features.encoding import Rows, Sparse

_ENDINGS = (("ies", "y"), ("s", ""), ("es", ""), ("ing", "e"), ("ing", ""), ("ed", "e"), ("ed", ""))


def count_mentions(rows: Rows, catalogue: Catalogue) -> Mentions:
    question, cell = rows.names.nonzero()
    weights = _weights(rows)[question]
    has_tag = rows.tags[question, catalogue.tag_of_name[cell // FIELDS]] if len(cell) else 0
    named, right = (
        np.bincount(cell, w, rows.names.shape[1]).reshape(-1, FIELDS).T for w in (weights, weights * has_tag)
    )
    return Mentions(catalogue.tag_of_name, named.astype(np.float32), right.astype(np.float32))


def count_associations(rows: Rows) -> Associations:
    in_title = rows.terms[:, TITLE::FIELDS]
    anywhere = sum(rows.terms[:, field::FIELDS] for field in range(FIELDS))
    return Associations(_associate(in_title, rows), _associate(anywhere, rows))


def index_name_parts(catalogue: Catalogue) -> NameParts:
    ids = catalogue.term_ids
    stem_of = np.array([_stem(term, ids) for term in ids], np.int32)
    stem_of = stem_of[stem_of]
    idf = catalogue.idf.copy()
    np.minimum.at(idf, stem_of, catalogue.idf)
    parts = np.zeros((LONGEST_NAME, len(catalogue.tags)), np.int32)
    rarity = np.zeros(parts.shape, np.float32)
    for index, tag in enumerate(catalogue.tags):
        stems = sorted({stem_of[ids[part]] for part in name_parts(tag)}, key=lambda stem: -idf[stem])[:LONGEST_NAME]
        parts[: len(stems), index], rarity[: len(stems), index] = stems, idf[stems]
    popularity = np.log(2 + np.maximum(catalogue.listed_counts, 100 * catalogue.counts))
    rates = np.minimum(1, popularity**2 * rarity.sum(axis=0) / 3000)
    index_by_part = sparse.csr_array((rates, (parts[0], np.arange(len(rates)))), (len(stem_of), len(rates)))
    return NameParts(stem_of, parts, rarity, strongest(index_by_part, 60))


def strongest(rates: Sparse, most: int) -> Table:
    """The highest rates of each row."""
    rates = rates.tocsr()
    rates.eliminate_zeros()
    row = np.arange(rates.shape[0]).repeat(np.diff(rates.indptr))
    order = np.argsort(row - rates.data.astype(np.float64) / 2, kind="stable")
    kept = order[np.arange(len(order)) - rates.indptr[row] < most]
    offsets = np.searchsorted(row[kept], np.arange(rates.shape[0] + 1))
    return Table(offsets.astype(np.int32), rates.indices[kept].astype(np.uint16), to_bytes(rates.data[kept]))


def _associate(terms: Sparse, rows: Rows) -> Table:
    present = sparse.diags_array(_weights(rows)) @ terms.sign()
    rates = (sparse.diags_array(1 / (present.sum(axis=0) + 3)) @ (present.T @ rows.tags)).tocsr()
    # A tag that is no commoner with the term than without it says nothing.
    rates.data *= (rates.data > 0.02) & (rates.data > 3 * rows.tags.mean(axis=0)[rates.indices])
    return strongest(rates, 8)


def _weights(rows: Rows) -> Array:
    """Questions that are old, or were picked for their topic, say less about the next one."""
    weights: Array = np.where(rows.source == 0, 1, 0.6) * 1.5 * 0.8**rows.era
    return weights.astype(np.float32)


def _stem(term: str, ids: dict[str, int]) -> int:
    for ending, replacement in _ENDINGS:
        root = term.removesuffix(ending)
        if root != term and len(root) >= 3 and not term.endswith("ss"):
            undoubled = root[:-1] if root[-1] == root[-2] and not replacement else root
            stems = [ids[stem] for stem in (root + replacement, undoubled + replacement) if stem in ids]
            if stems:
                return min(stems)
    return ids[term]
