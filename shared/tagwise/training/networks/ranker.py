"""Trains the ranker with Keras. `tagwise.model.ranker` is the same network in NumPy."""

from collections.abc import Iterator
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from tagwise.arrays import Array
from tagwise.model.ranker import ABSENT, Dense, Ranker
from tagwise.training.examples import Examples
from tagwise.training.networks.fitting import History, Plan, Trainer

Tensor = Any

FINALISTS = 16
_TRAITS = 16
_MESSAGE = 12


class RankerNetwork(keras.Model):  # type: ignore[misc]
    def __init__(self, features: list[str], sample: Examples, common_tags: int) -> None:
        super().__init__()
        values = sample.features[sample.present].astype(np.float32)
        self._mean, self._deviation = values.mean(axis=0), values.std(axis=0) + 0.05
        self._features, self._common_tags = tuple(features), common_tags
        self.traits = keras.layers.Embedding(common_tags + 1, _TRAITS)
        self.widen = keras.layers.Dense(128, "relu")
        self.narrow = keras.layers.Dense(64, "relu")
        self.first_look = keras.layers.Dense(
            1 + _MESSAGE, bias_initializer=keras.initializers.Constant([-3] + [0] * _MESSAGE)
        )
        self.combine = keras.layers.Dense(96, "relu")
        self.refine = keras.layers.Dense(48, "relu")
        self.second_look = keras.layers.Dense(1, kernel_initializer="zeros")
        self(to_batch(sample[:1], np.ones(1))[0])

    def start_from(self, base: Ranker) -> None:
        """The features don't identify a tag, so the base's ranker serves any site. Those that it lacks start at 0."""
        rows = dict(zip(base.features, base.widen.kernel, strict=False))
        kernel = np.array([rows.get(name, 0 * base.widen.bias) for name in self._features])
        scaled = np.concatenate([kernel * self._deviation[:, None], base.widen.kernel[len(base.features) :]])
        self.widen.set_weights([scaled, base.widen.bias + self._mean @ kernel])
        self.traits.set_weights([base.traits[-1:].repeat(self._common_tags + 1, axis=0)])
        for name in ("narrow", "first_look", "combine", "refine", "second_look"):
            getattr(self, name).set_weights(list(vars(getattr(base, name)).values()))

    def call(self, inputs: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        present, chosen = (tf.cast(inputs[name], tf.float32) for name in ("present", "chosen"))
        features = (tf.cast(inputs["features"], tf.float32) - self._mean) / self._deviation
        traits = self.traits(tf.minimum(inputs["tags"], self._common_tags))
        hidden = self.narrow(self.widen(tf.concat([features, traits], axis=2)))
        first, messages = tf.split(self.first_look(hidden), [1, _MESSAGE], axis=2)
        first = tf.where(inputs["present"], first[..., 0], ABSENT)
        beliefs = tf.maximum(tf.sigmoid(first), chosen)

        best = tf.math.top_k(beliefs, FINALISTS).indices
        picked = tf.one_hot(best, first.shape[1])  # A product with this gathers, and its transpose scatters.
        links = tf.cast(
            tf.gather(tf.gather(inputs["links"], best, batch_dims=1), best, axis=2, batch_dims=1), tf.float32
        )
        follows, overlap = links[..., 0] / 255, tf.square(links[..., 1] / 255)
        beliefs = picked @ beliefs[..., None]
        messages = tf.concat([beliefs, (picked @ messages) * beliefs], axis=2)
        heard = [
            tf.matmul(link, messages, transpose_a=turned) for link in (follows, overlap) for turned in (True, False)
        ]
        from_all = (tf.reduce_sum(messages, axis=1, keepdims=True) - messages) / 3
        change = self.second_look(self.refine(self.combine(tf.concat([picked @ hidden, *heard, from_all, beliefs], 2))))
        return first, first + tf.matmul(picked, change, transpose_a=True)[..., 0] * present

    def compute_loss(
        self, x: dict[str, Tensor], y: Tensor, y_pred: Tensor, sample_weight: Tensor, training: bool
    ) -> Tensor:
        """Log loss, which is what calibrates the confidences. The first look is held to it too, more lightly."""
        first, second = (tf.nn.sigmoid_cross_entropy_with_logits(y, logits) for logits in y_pred)
        open_candidates = tf.cast(x["present"] & ~x["chosen"], tf.float32)
        return tf.reduce_mean(tf.reduce_sum((0.8 * second + 0.2 * first) * open_candidates, axis=1) * sample_weight)

    def export(self) -> Ranker:
        """With the scaling of the features folded into the first layer."""
        layers = (self.widen, self.narrow, self.first_look, self.combine, self.refine, self.second_look)
        widen, *rest = (Dense(*layer.get_weights()) for layer in layers)
        kernel = widen.kernel[: len(self._mean)]
        kernel /= self._deviation[:, None]
        widen = Dense(widen.kernel, widen.bias - self._mean @ kernel)
        return Ranker(list(self._features), self.traits.get_weights()[0], FINALISTS, widen, *rest)


def train_ranker(
    features: list[str],
    training: Examples,
    weights: Array,
    validation: Examples,
    common_tags: int,
    base: Ranker | None,
    seed: int,
) -> tuple[RankerNetwork, History]:
    keras.utils.set_random_seed(seed)
    random, weights = np.random.default_rng(seed), weights / weights.mean()
    batch_size = int(np.clip(len(training) // 30, 16, 128))
    epochs = 12 if len(training) > 20_000 else 8 if base else 6
    plan = Plan(len(training), batch_size, epochs, learning_rate=0.002 if base else 0.004, weight_decay=0.12)

    def training_batches() -> Iterator[Any]:
        while True:
            for batch in np.array_split(random.permutation(len(training)), plan.steps):
                yield to_batch(training[batch], weights[batch])

    network = RankerNetwork(features, training[:: 1 + len(training) // 5000], common_tags)
    if base:
        network.start_from(base)
    checked = [validation[start : start + 500] for start in range(0, len(validation), 500)]
    checks = [to_batch(some, np.ones(len(some))) for some in checked]
    return network, Trainer(network, plan).fit("Ranker", training_batches, checks)


def to_batch(examples: Examples, weights: Array) -> tuple[dict[str, Array], Array, Array]:
    inputs = {name: getattr(examples, name) for name in ("features", "tags", "links", "present", "chosen")}
    return inputs, examples.right.astype(np.float32), weights.astype(np.float32)
