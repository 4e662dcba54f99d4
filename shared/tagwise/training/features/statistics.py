"""The tables that are counted from questions: mentions and associations."""

import numpy as np
from scipy import sparse

from tagwise.arrays import Array
from tagwise.model.candidates.associations import Associations
from tagwise.model.candidates.mentions import Mentions
from tagwise.model.candidates.table import Table, to_bytes
from tagwise.model.features.lexicon import FIELDS
from tagwise.text.words import TITLE
from tagwise.training.features.catalogue import Catalogue
from tagwise.training.features.encoding import Rows, Sparse

_STRIDE = len(FIELDS)
_LARGEST_HALF = 60_000  # That half precision can hold.


def count_mentions(rows: Rows, catalogue: Catalogue) -> Mentions:
    """With no weights for context yet."""
    question, cell = rows.names.nonzero()
    tag = catalogue.tag_of_name[cell // _STRIDE].astype(np.intp)
    # Before a tag existed, its name meant something else, and no asker could choose it.
    new = (catalogue.earlier_counts == 0) & (rows.tags[rows.era > 0].sum(axis=0) == 0) & catalogue.earlier_counts.any()
    weights = _weights(rows)[question] * ~(new[tag] & (rows.era[question] > 0))
    has_tag = rows.tags[question, tag] if len(cell) else 0
    named, right = (
        np.bincount(cell, w, rows.names.shape[1]).reshape(-1, _STRIDE) for w in (weights, weights * has_tag)
    )
    scale = _LARGEST_HALF / np.maximum(named, _LARGEST_HALF)
    named_half, right_half = ((counts * scale).astype(np.float16) for counts in (named, right))
    return Mentions(catalogue.tag_of_name, named_half, right_half, np.zeros(2, np.float16))


def count_associations(rows: Rows) -> Associations:
    anywhere = sum(rows.terms[:, field::_STRIDE] for field in range(_STRIDE))
    return Associations(_associate(rows.terms[:, TITLE::_STRIDE], rows), _associate(anywhere, rows))


def strongest(rates: Sparse, most: int) -> Table:
    """The highest rates of each row."""
    rates = rates.tocsr()
    rates.eliminate_zeros()
    row = np.arange(rates.shape[0]).repeat(np.diff(rates.indptr))
    order = np.argsort(row - rates.data.astype(np.float64) / 2, kind="stable")
    kept = order[np.arange(len(order)) - rates.indptr[row] < most]
    offsets = np.searchsorted(row[kept], np.arange(rates.shape[0] + 1))
    tags = rates.indices[kept].astype(np.min_scalar_type(rates.shape[1]))
    return Table(offsets.astype(np.int32), tags, to_bytes(rates.data[kept]))


def _associate(terms: Sparse, rows: Rows) -> Table:
    present = sparse.diags_array(_weights(rows)) @ terms.sign()
    rates = (sparse.diags_array(1 / (present.sum(axis=0) + 3)) @ (present.T @ rows.tags)).tocsr()
    # A tag that is no commoner with the term than without it says nothing.
    rates.data *= (rates.data > 0.03) & (rates.data > 3 * rows.tags.mean(axis=0)[rates.indices])
    return strongest(rates, 7)


def _weights(rows: Rows) -> Array:
    """Questions that are old, or were picked for their topic, say less about the next one."""
    weights: Array = np.where(rows.source == 0, 1, 0.6) * 1.5 * 0.8**rows.era
    return weights.astype(np.float32)
