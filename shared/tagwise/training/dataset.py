"""All that training works from."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from tagwise.arrays import Array
from tagwise.corpus.prepare.corpus import Corpus
from tagwise.corpus.prepare.example import Example
from tagwise.corpus.tags import TagTables
from tagwise.errors import TagwiseError
from tagwise.model import Model
from tagwise.model.candidates.name_parts import NameParts
from tagwise.model.renames import RetiredTag, current_names
from tagwise.progress import tracked, working
from tagwise.training.features.catalogue import Catalogue, build_catalogue
from tagwise.training.features.encoding import CHUNK, Rows, encode, read_chunk
from tagwise.training.features.eras import Eras
from tagwise.training.features.name_parts import index_name_parts
from tagwise.training.features.tag_graph import TagCounts

SAMPLE = 6 * CHUNK


@dataclass(frozen=True)
class Dataset:
    """The classifier streams every chunk. The counted tables and the ranker use a sample, the first questions."""

    questions: int
    catalogue: Catalogue
    tag_counts: TagCounts
    name_parts: NameParts
    chunks: Sequence[Path]
    examples: Sequence[Example]
    rows: Rows
    base: Model | None  # The model to build on.

    @cached_property
    def has_body(self) -> Array:
        """By example."""
        return np.array([bool(example.document.prose) for example in self.examples])


def build_dataset(
    corpus: Corpus,
    tables: TagTables,
    retired: Sequence[RetiredTag],
    only_tags: Collection[str],
    scratch: Path,
    base: Model | None = None,
) -> Dataset:
    with working("Counting"):
        examples = list(islice(corpus.examples(), SAMPLE))
        catalogue = build_catalogue(corpus, examples, tables, current_names(tables.synonyms, retired), only_tags)
    if catalogue.classified_tags < 2 or catalogue.embedded_terms < 10:
        raise TagwiseError("Too little to learn from: training needs at least two tags, and ten words that recur.")
    eras = Eras(examples)
    chunks = encode(tracked(corpus.examples(), "Encoding", corpus.questions), catalogue, eras, scratch)
    rows = Rows.join([read_chunk(chunk) for chunk in chunks[: SAMPLE // CHUNK]])
    tag_counts = TagCounts(corpus, tables, catalogue, eras, {example.id for example in examples})
    return Dataset(corpus.questions, catalogue, tag_counts, index_name_parts(catalogue), chunks, examples, rows, base)
