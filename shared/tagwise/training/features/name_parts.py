"""The stems that tags' names are made of."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from tagwise.arrays import Array
from tagwise.model.candidates.name_parts import NameParts
from tagwise.model.features.hashing import Index, hash_each
from tagwise.model.features.tokens import LONGEST_NAME
from tagwise.training.features.catalogue import Catalogue, name_parts
from tagwise.training.features.statistics import strongest

_ENDINGS = (("ies", "y"), ("s", ""), ("es", ""), ("ing", "e"), ("ing", ""), ("ed", "e"), ("ed", ""))
_TAGS_A_STEM = 40


def index_name_parts(catalogue: Catalogue) -> NameParts:
    stem_of = _stems(catalogue)
    idf = catalogue.idf.copy()
    np.minimum.at(idf, stem_of, catalogue.idf)
    tag, term = catalogue.name_terms()
    tag, stem = np.unique([tag, stem_of[term]], axis=1)
    order = np.lexsort((-idf[stem], tag))
    tag, stem = tag[order], stem[order]
    place = np.arange(len(tag)) - tag.searchsorted(tag)
    tag, stem, place = (array[place < LONGEST_NAME] for array in (tag, stem, place))
    parts = np.zeros((len(catalogue.tags), LONGEST_NAME), np.int32)
    rarity = np.zeros(parts.shape, np.float32)
    parts[tag, place], rarity[tag, place] = stem, idf[stem]
    popularity = np.log(2 + np.maximum(catalogue.listed_counts, 100 * catalogue.counts))
    rates = np.minimum(1, popularity**2 * rarity.sum(axis=1) / 3000)
    by_part = sparse.csr_array((rates, (parts[:, 0], np.arange(len(rates)))), (len(stem_of), len(rates)))
    return NameParts(stem_of, parts, rarity.astype(np.float16), strongest(by_part, _TAGS_A_STEM))


def _stems(catalogue: Catalogue) -> Array:
    """By term. Terms are hashes, so the inflections of names' words are made here and looked for among them."""
    words = {word for tag in catalogue.tags for word in name_parts(tag)}
    words |= {root for word in words for root in _roots(word)}
    forms = sorted(words.union(*map(_inflections, words)))
    found, terms = Index.of(catalogue.terms).find(hash_each(forms))
    ids = {forms[position]: term for position, term in zip(found.tolist(), terms.tolist(), strict=True)}
    stem_of = np.arange(len(catalogue.terms), dtype=np.int32)
    for form, term in ids.items():
        stem_of[term] = next((ids[root] for root in _roots(form) if root in ids), term)
    stems: Array = stem_of[stem_of]
    return stems


def _roots(word: str) -> Iterator[str]:
    for ending, replacement in _ENDINGS:
        root = word.removesuffix(ending)
        if root != word and len(root) >= 3 and not word.endswith("ss"):
            yield root + replacement
            if root[-1] == root[-2] and not replacement:
                yield root[:-1]


def _inflections(word: str) -> set[str]:
    regular = {word.removesuffix(replacement) + ending for ending, replacement in _ENDINGS}
    return regular | {word + word[-1] + ending for ending in ("ing", "ed")}
