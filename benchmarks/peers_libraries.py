"""Omikuji, napkinXC and fastText behind one interface."""

import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any, ClassVar

import fasttext
import numpy as np
import omikuji
from napkinxc.models import PLT

from benchmarks.peers_features import Terms, TfIdf, Vector
from tagwise.evaluation.figures import TOP

Settings = dict[str, Any]
Labelled = Sequence[tuple[Terms, Sequence[str]]]
Predictor = Callable[[Terms], list[tuple[str, float]]]

_LABEL = "__label__"


class Peer(ABC):
    name: ClassVar[str]
    grid: ClassVar[dict[str, list[Any]]]  # The search starts from each setting's first value.

    @abstractmethod
    def train(self, questions: Labelled, settings: Settings, folder: Path, threads: int) -> None:
        """Saves all that `load` needs, and nothing else, so that the folder's size is the model's."""

    @abstractmethod
    def load(self, settings: Settings, folder: Path) -> Predictor: ...


class LabelTree(Peer):
    """A library that takes sparse vectors and numbered labels."""

    def train(self, questions: Labelled, settings: Settings, folder: Path, threads: int) -> None:
        tfidf = TfIdf.fit((terms for terms, _ in questions), settings["title_weight"])
        rows = [(terms, tags) for terms, tags in questions if tfidf.vector(terms)]
        numbers = {tag: number for number, tag in enumerate(sorted({tag for _, tags in rows for tag in tags}))}
        (folder / "names.json").write_text(json.dumps([tfidf.columns, list(numbers)], separators=(",", ":")))
        with NamedTemporaryFile("w") as data:
            print(len(rows), len(tfidf.columns), len(numbers), file=data)
            for terms, tags in rows:
                values = " ".join(f"{column}:{value:.4f}" for column, value in tfidf.vector(terms))
                print(",".join(str(numbers[tag]) for tag in tags), values, file=data)
            data.flush()
            self._fit(data.name, settings, str(folder / "trees"), threads)

    def load(self, settings: Settings, folder: Path) -> Predictor:
        columns, tags = json.loads((folder / "names.json").read_text())
        tfidf, predict = TfIdf(columns, settings["title_weight"]), self._open(str(folder / "trees"))
        return lambda terms: [(tags[number], score) for number, score in predict(tfidf.vector(terms))]

    @abstractmethod
    def _fit(self, data: str, settings: Settings, folder: str, threads: int) -> None: ...

    @abstractmethod
    def _open(self, folder: str) -> Callable[[Vector], Vector]: ...


class Omikuji(LabelTree):
    name = "Omikuji"
    grid: ClassVar = {"shape": ["parabel", "bonsai"], "c": [1, 0.5, 2], "title_weight": [0.6, 0.3, 1]}

    def _fit(self, data: str, settings: Settings, folder: str, threads: int) -> None:
        options = omikuji.Model.default_hyper_param()
        options.linear_c = settings["c"]
        if settings["shape"] == "bonsai":
            options.cluster_balanced, options.cluster_k, options.max_depth = False, 100, 3
        omikuji.Model.train_on_data(data, options, threads).save(folder)

    def _open(self, folder: str) -> Callable[[Vector], Vector]:
        model = omikuji.Model.load(folder)
        model.init_prediction_thread_pool(1)
        model.densify_weights(0.05)  # Trades memory for speed.
        return lambda vector: model.predict(vector, top_k=TOP)


class NapkinXC(LabelTree):
    name = "napkinXC"
    grid: ClassVar = {"arity": [2, 16], "c": [10, 5, 20], "title_weight": [0.6, 0.3, 1]}

    def _fit(self, data: str, settings: Settings, folder: str, threads: int) -> None:
        PLT(folder, arity=settings["arity"], liblinear_c=settings["c"], threads=threads, seed=0).fit_on_file(data)

    def _open(self, folder: str) -> Callable[[Vector], Vector]:
        model = PLT(folder, threads=1)
        model.load()
        return lambda vector: model.predict_proba([vector], top_k=TOP)[0]


class FastText(Peer):
    name = "fastText"
    # Softmax takes time in proportion to tags, width and epochs, so those three are fixed.
    grid: ClassVar = {
        "loss": ["softmax"],  # A small sample would favour hierarchical softmax, which learns sooner but less.
        "lr": [1, 0.5],
        "title_repeats": [2, 1],
        "tags": [3000],
        "dim": [100],
        "epoch": [15],
    }

    def train(self, questions: Labelled, settings: Settings, folder: Path, threads: int) -> None:
        words = ["</s>", *TfIdf.fit((terms for terms, _ in questions), 1).columns]
        common = dict(Counter(tag for _, tags in questions for tag in tags).most_common(settings["tags"]))
        with NamedTemporaryFile("w", encoding="utf-8") as data, NamedTemporaryFile("w", encoding="utf-8") as start:
            for terms, tags in questions:
                print(*(_LABEL + tag for tag in tags if tag in common), self._line(terms, settings), file=data)
            data.flush()
            _write_random_vectors([word for word in words if not word.startswith(_LABEL)], settings["dim"], start)
            model = fasttext.train_supervised(
                data.name,
                **{name: settings[name] for name in ("loss", "lr", "dim", "epoch")},
                pretrainedVectors=start.name,
                minCount=2**31 - 1,  # The words are those of the vectors alone.
                thread=threads,
                verbose=0,
            )
        model.save_model(str(folder / "model.bin"))

    def load(self, settings: Settings, folder: Path) -> Predictor:
        model = fasttext.load_model(str(folder / "model.bin"))

        def predict(terms: Terms) -> list[tuple[str, float]]:
            labels, scores = model.predict(self._line(terms, settings), k=TOP)
            return [(label.removeprefix(_LABEL), score) for label, score in zip(labels, scores, strict=True)]

        return predict

    @staticmethod
    def _line(terms: Terms, settings: Settings) -> str:
        """fastText averages over words, so repeating the title is the way to give it weight."""
        words = terms.title * settings["title_repeats"] + terms.text
        return " ".join(word for word in words if not word.startswith(_LABEL))


def _write_random_vectors(words: list[str], width: int, file: IO[str]) -> None:
    """The start that fastText means to make. With few threads it leaves most of it unset, and fails with NaN."""
    generator = np.random.default_rng(0)
    print(len(words), width, file=file)
    for word in words:
        print(word, *(generator.uniform(-1, 1, width) / width).round(4).tolist(), file=file)
    file.flush()


PEERS = (Omikuji(), NapkinXC(), FastText())
