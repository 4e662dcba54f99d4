"""The corpus as numbers, in chunks on disk that training streams."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import joblib
import numpy as np
from scipy import sparse

from tagwise.arrays import Array
from tagwise.corpus.batches import batched
from tagwise.corpus.prepare.example import Example
from tagwise.model.features.lexicon import FIELDS, Occurrences
from tagwise.training.features.catalogue import Catalogue
from tagwise.training.features.eras import Eras

FOLDS = 5
CHUNK = 50_000
SOURCES = 256
# The `source` of examples that were written to teach one thing. They count in no prior, and never validate.
GENERATED = "model-written"

Sparse = Any  # scipy.sparse.csr_array


@dataclass(frozen=True)
class Rows:
    """One row a question. The columns of `terms` and `names` are id * len(FIELDS) + field."""

    terms: Sparse
    names: Sparse
    tags: Sparse
    fingerprint: Array
    fold: Array
    era: Array
    source: Array  # 0 for a broad question; otherwise it stands for the topic that its collector picked.
    generated: Array

    def __len__(self) -> int:
        return len(self.fold)

    def __getitem__(self, which: Array) -> "Rows":
        return Rows(*(getattr(self, field.name)[which] for field in fields(self)))

    @classmethod
    def join(cls, parts: Sequence["Rows"]) -> "Rows":
        columns = ([getattr(part, field.name) for part in parts] for field in fields(cls))
        return cls(*(sparse.vstack(blocks, "csr") if blocks[0].ndim == 2 else np.hstack(blocks) for blocks in columns))


def encode(examples: Iterable[Example], catalogue: Catalogue, eras: Eras, folder: Path) -> list[Path]:
    chunks: list[Path] = []
    sources: dict[str | None, int] = {}
    for chunk in batched(examples, CHUNK):
        terms, names = [], []
        for batch in batched(chunk):
            reading = catalogue.lexicon.read([example.document for example in batch])
            terms.append(occurrence_matrix(reading.terms, len(batch), len(catalogue.terms)))
            names.append(occurrence_matrix(reading.names, len(batch), len(catalogue.tag_of_name)))
        generated, numbers = np.array([example.source == GENERATED for example in chunk]), np.arange(len(chunk))
        topics = np.array([1 + sources.setdefault(e.source, len(sources)) % (SOURCES - 1) for e in chunk])
        era = eras.of([example.id for example in chunk], [example.created for example in chunk])
        broad = np.array([example.broad for example in chunk])
        if catalogue.small:  # Else a tag whose few examples are old, or were fetched for it, would never be suggested.
            era[:], broad[:] = 0, True
        rows = Rows(
            sparse.vstack(terms, "csr"),
            sparse.vstack(names, "csr"),
            count_matrix([catalogue.ids_of(example.tags) for example in chunk], len(catalogue.tags)),
            fingerprint=np.array([example.fingerprint for example in chunk], np.uint64),
            fold=numbers % FOLDS,
            era=np.where(generated, numbers % 3, era),  # In one era alone, they would be taken for its style.
            source=np.where(broad & ~generated, 0, topics),
            generated=generated,
        )
        chunks.append(folder / f"chunk-{len(chunks)}")
        joblib.dump(rows, chunks[-1])
    return chunks


def read_chunk(chunk: Path) -> Rows:
    rows: Rows = joblib.load(chunk)  # Scratch that this run wrote, in a folder of its own.
    return rows


def occurrence_matrix(found: Occurrences, drafts: int, things: int) -> Sparse:
    cells = (found.draft[found.cell], found.id[found.cell] * len(FIELDS) + found.field)
    ones = np.ones(len(found.cell), np.float32)
    return sparse.csr_array((ones, np.array(cells, np.int32)), (drafts, things * len(FIELDS)))


def count_matrix(rows: Sequence[Sequence[int]], columns: int) -> Sparse:
    offsets = np.cumsum([0, *map(len, rows)])
    indices = np.array([column for row in rows for column in row], np.int32)
    return sparse.csr_array((np.ones(len(indices), np.float32), indices, offsets), (len(rows), columns))
