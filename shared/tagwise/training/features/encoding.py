"""The corpus as numbers, in chunks on disk that training streams."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import islice
from pathlib import Path
from typing import Any

import joblib
import numpy as np
from scipy import sparse

from tagwise.corpus.prepare.example import Example
from tagwise.arrays import Array
from tagwise.model.lexicon import FIELDS, Clues
from tagwise.training.features.catalogue import Catalogue
from tagwise.training.features.eras import Eras

FOLDS = 5
CHUNK = 50_000
SOURCES = 256

Sparse = Any  # scipy.sparse.csr_array


@dataclass(frozen=True)
class Rows:
    """One row a question. The columns of `terms` and `names` are id * FIELDS + field."""

    terms: Sparse
    names: Sparse
    tags: Sparse
    fingerprint: Array
    fold: Array
    era: Array
    source: Array  # 0 for a broad question; otherwise it stands for the topic that its collector picked.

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
    for batch in _batches(iter(examples)):
        terms, names = [], []
        for example in batch:
            reading = catalogue.lexicon.read(example.document)
            terms.append(_cells(reading.terms))
            names.append(_cells(reading.names))
        topics = [0 if e.broad else 1 + sources.setdefault(e.source, len(sources)) % (SOURCES - 1) for e in batch]
        rows = Rows(
            count_matrix(terms, FIELDS * len(catalogue.term_ids)),
            count_matrix(names, FIELDS * len(catalogue.tag_of_name)),
            count_matrix([catalogue.ids_of(example.tags) for example in batch], len(catalogue.tags)),
            fingerprint=np.array([example.fingerprint for example in batch], np.uint64),
            fold=np.arange(len(batch)) % FOLDS,
            era=eras.of([example.id for example in batch], [example.created for example in batch]),
            source=np.array(topics),
        )
        chunks.append(folder / f"chunk-{len(chunks)}")
        joblib.dump(rows, chunks[-1])
    return chunks


def read_chunk(chunk: Path) -> Rows:
    rows: Rows = joblib.load(chunk)  # Scratch that this run wrote, in a folder of its own.
    return rows


def count_matrix(rows: Sequence[Sequence[int] | Array], columns: int) -> Sparse:
    offsets = np.cumsum([0, *map(len, rows)])
    indices = np.concatenate([[], *rows]).astype(np.int32)
    matrix = sparse.csr_array((np.ones(len(indices), np.float32), indices, offsets), (len(rows), columns))
    matrix.sum_duplicates()
    return matrix


def _cells(clues: Clues) -> Array:
    cells: Array = clues.ids[clues.index] * FIELDS + clues.field
    return cells


def _batches(examples: Iterator[Example]) -> Iterator[list[Example]]:
    while batch := list(islice(examples, CHUNK)):
        yield batch
