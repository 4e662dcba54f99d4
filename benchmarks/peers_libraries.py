"""Omikuji and napkinXC behind one interface."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, ClassVar

import numpy as np
import omikuji
from napkinxc.models import PLT
from scipy.sparse import csr_matrix

from benchmarks.peers_features import TfIdf, Vector
from tagwise.text import Document

Settings = dict[str, Any]
Labelled = Sequence[tuple[Document, Sequence[str]]]
Scores = list[tuple[int, float]]


class Peer(ABC):
    """A library of label trees, which takes sparse vectors and numbered labels."""

    grid: ClassVar[dict[str, list[Any]]]  # Each setting's first value is the one that tuning chose.

    def __init__(self, folder: Path) -> None:
        arguments, self._tags = json.loads((folder / "names.json").read_text())
        self.features = TfIdf(*arguments)
        self._open(str(folder / "trees"))

    @classmethod
    def train(cls, questions: Labelled, settings: Settings, folder: Path) -> None:
        """Saves all that is needed to predict, and nothing else, so that the folder's size is the model's."""
        features = TfIdf.fit([document for document, _ in questions], settings["title_weight"])
        vectors = ((features.vector(document), tags) for document, tags in questions)
        rows = [(vector, tags) for vector, tags in vectors if len(vector[0])]
        numbers = {tag: number for number, tag in enumerate(sorted({tag for _, tags in rows for tag in tags}))}
        with NamedTemporaryFile("w") as data:
            print(len(rows), features.width, len(numbers), file=data)
            for vector, tags in rows:
                values = " ".join(f"{column}:{value:.4f}" for column, value in _pairs(vector))
                print(",".join(str(numbers[tag]) for tag in tags), values, file=data)
            data.flush()
            cls._fit(data.name, settings, str(folder / "trees"))
        (folder / "names.json").write_text(json.dumps([features.arguments, list(numbers)], separators=(",", ":")))

    def predict(self, documents: Sequence[Document], limit: int) -> list[list[tuple[str, float]]]:
        rankings = self._predict([self.features.vector(document) for document in documents], limit)
        return [[(self._tags[number], score) for number, score in ranking] for ranking in rankings]

    @staticmethod
    @abstractmethod
    def _fit(data: str, settings: Settings, folder: str) -> None: ...

    @abstractmethod
    def _open(self, folder: str) -> None: ...

    @abstractmethod
    def _predict(self, vectors: list[Vector], limit: int) -> list[Scores]: ...


class Omikuji(Peer):
    grid: ClassVar = {"shape": ["bonsai", "parabel"], "c": [1, 0.5, 2], "title_weight": [1, 0.6, 0.3]}

    @staticmethod
    def _fit(data: str, settings: Settings, folder: str) -> None:
        options = omikuji.Model.default_hyper_param()
        options.linear_c = settings["c"]
        if settings["shape"] == "bonsai":
            options.cluster_balanced, options.cluster_k, options.max_depth = False, 100, 3
        omikuji.Model.train_on_data(data, options, 1).save(folder)

    def _open(self, folder: str) -> None:
        self._model = omikuji.Model.load(folder)
        self._model.init_prediction_thread_pool(1)
        self._model.densify_weights(0.05)  # Trades memory for speed.

    def _predict(self, vectors: list[Vector], limit: int) -> list[Scores]:
        """Its Python binding takes one vector at a time, so a loop is its batch mode."""
        return [self._model.predict(_pairs(vector), top_k=limit) for vector in vectors]


class NapkinXC(Peer):
    grid: ClassVar = {"arity": [16, 2], "c": [20, 10, 5], "title_weight": [0.6, 0.3, 1]}

    @staticmethod
    def _fit(data: str, settings: Settings, folder: str) -> None:
        PLT(folder, arity=settings["arity"], liblinear_c=settings["c"], threads=1, seed=0).fit_on_file(data)

    def _open(self, folder: str) -> None:
        self._model = PLT(folder, threads=1)
        self._model.load()

    def _predict(self, vectors: list[Vector], limit: int) -> list[Scores]:
        """One draft is quickest as a list, and many as one sparse matrix."""
        if len(vectors) == 1:
            rows = [_pairs(vectors[0])]
        else:
            columns, values = map(np.concatenate, zip(*vectors, strict=True))
            starts = np.cumsum([0, *(len(vector[0]) for vector in vectors)], dtype=np.int32)
            rows = csr_matrix((values, columns, starts), (len(vectors), self.features.width))
        rankings: list[Scores] = self._model.predict_proba(rows, top_k=limit)
        return rankings


def _pairs(vector: Vector) -> Scores:
    return list(zip(vector[0].tolist(), vector[1].tolist(), strict=True))


PEERS: dict[str, type[Peer]] = {"napkinXC": NapkinXC, "Omikuji": Omikuji}
