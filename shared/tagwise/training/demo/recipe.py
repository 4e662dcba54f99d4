"""The original demo as a recipe. docs/demo.md says where it departs from the original."""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b
from itertools import islice
from random import Random
from typing import Any, Literal

import keras
import numpy as np

from tagwise.arrays import Array, Arrays
from tagwise.corpus.prepare.corpus import Corpus
from tagwise.corpus.prepare.example import Example
from tagwise.model.base import Manifest, Model
from tagwise.model.demo import LAYERS, DemoModel, bag_words
from tagwise.model.storage.arrays import pack
from tagwise.progress import progress_bar
from tagwise.training.settings import Settings

TAGS = ("keras", "matplotlib", "pandas", "scikit-learn", "tensorflow")
MASKED_WORDS = (
    *TAGS,
    *("mpl", "plt", "pyplot", "panda", "pd", "scikit", "scikit learn", "scikitlearn", "sklearn", "tensor flow", "tf"),
)
WORDS = 400
MOST_EPOCHS = 50

Part = Literal["training", "validation", "test"]


def train_demo(corpus: Corpus, settings: Settings) -> tuple[Model, list[Example]]:
    """The model, and some questions that it never saw.

    The corpus must have been prepared with only `TAGS`, and with `MASKED_WORDS` masked.
    """

    def examples(*parts: Part) -> Iterable[Example]:
        return (example for example in corpus.examples() if _part(example, settings.seed) in parts)

    counts = Counter(word for example in examples("training") for word in bag_words(example.document))
    words = [word for word, _ in counts.most_common(WORDS)]
    training, validation = encode(examples("training"), words), encode(examples("validation"), words)
    keras.utils.set_random_seed(settings.seed)
    network = build_network(len(words))
    stopping = keras.callbacks.EarlyStopping(patience=5, restore_best_weights=True)
    with progress_bar("Network", MOST_EPOCHS) as advance:
        callbacks = [stopping, keras.callbacks.LambdaCallback(on_epoch_end=lambda epoch, logs: advance())]
        fit = network.fit(
            *training, validation_data=validation, batch_size=128, epochs=MOST_EPOCHS, callbacks=callbacks, verbose=0
        )
    arrays = {
        **export(network, words),
        "tag_counts": training[1].sum(axis=0, dtype=np.int32) + validation[1].sum(axis=0, dtype=np.int32),
        "fingerprints": np.array(sorted(each.fingerprint for each in examples("training", "validation")), np.uint64),
    }
    manifest = Manifest(
        design="demo",
        version=f"demo-{blake2b(arrays['first.kernel'].tobytes(), digest_size=4).hexdigest()}",
        threshold=0.5 if settings.threshold is None else settings.threshold,
        site=settings.site,
        masked_words=list(MASKED_WORDS),
        history={"network": {name: fit.history[name] for name in ("loss", "val_loss")}},
    )
    return DemoModel(manifest, arrays), list(islice(examples("test"), 20_000))


def build_network(words: int) -> Any:
    shapes = zip(LAYERS, (50, 25, len(TAGS)), ("relu", "relu", "sigmoid"), strict=True)
    layers = [keras.layers.Dense(units, activation, name=name) for name, units, activation in shapes]
    network = keras.Sequential([keras.Input((words,)), *layers])
    network.compile(optimizer="adam", loss="binary_crossentropy")
    return network


def encode(examples: Iterable[Example], words: list[str]) -> tuple[Array, Array]:
    """The bags and the labels, a row an example."""
    bags, labels = [], []
    for example in examples:
        present = bag_words(example.document)
        bags.append(np.array([word in present for word in words], np.uint8))
        labels.append([tag in example.tags for tag in TAGS])
    return np.array(bags), np.array(labels, np.uint8)


def export(network: Any, words: list[str]) -> Arrays:
    weights = {f"{layer.name}.{weight.name}": weight.numpy() for layer in network.layers for weight in layer.weights}
    return {"tags": pack(TAGS), "words": pack(words), **weights}


def _part(example: Example, seed: int) -> Part:
    """A fifth is left for `tagwise evaluate --unseen`. A tenth of the rest tells training when to stop."""
    draw = Random(f"{seed} {example.fingerprint}").random()
    return "test" if draw < 0.2 else "validation" if draw < 0.28 else "training"
