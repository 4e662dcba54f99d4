"""Trains stage 4 with Keras. `tagwise.model.ranker` is the same network in NumPy."""

from collections.abc import Iterator, Sequence
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from tagwise.arrays import Array
from tagwise.model.ranker import Dense, Ranker
from tagwise.training.lessons import Lesson
from tagwise.training.networks.fitting import History, Plan, fit

Tensor = Any

_TRAITS = 16
_MESSAGE = 12


class RankerNetwork(keras.Model):  # type: ignore[misc]
    def __init__(self, sample: Lesson, common_tags: int) -> None:
        super().__init__()
        features = sample.features[sample.present].astype(np.float32)
        self._mean, self._deviation = features.mean(axis=0), features.std(axis=0) + 0.05
        self._common_tags = common_tags
        self.traits = keras.layers.Embedding(common_tags + 1, _TRAITS)
        self.widen = keras.layers.Dense(128, "relu")
        self.narrow = keras.layers.Dense(64, "relu")
        self.first_look = keras.layers.Dense(
            1 + _MESSAGE, bias_initializer=keras.initializers.Constant([-3] + [0] * _MESSAGE)
        )
        self.combine = keras.layers.Dense(96, "relu")
        self.refine = keras.layers.Dense(48, "relu")
        self.second_look = keras.layers.Dense(1, kernel_initializer="zeros")

    def call(self, lesson: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        present, chosen = (tf.cast(lesson[name], tf.float32)[..., None] for name in ("present", "chosen"))
        features = (tf.cast(lesson["features"], tf.float32) - self._mean) / self._deviation
        traits = self.traits(tf.minimum(lesson["tags"], self._common_tags))
        hidden = self.narrow(self.widen(tf.concat([features, traits], axis=2)))
        first, message = tf.split(self.first_look(hidden), [1, _MESSAGE], axis=2)
        belief = tf.maximum(tf.sigmoid(first), chosen) * present
        told = tf.concat([belief, message * belief], axis=2)
        follows = tf.cast(lesson["follows"], tf.float32) / 255
        shares_name = tf.square(tf.cast(lesson["shares_name"], tf.float32) / 255)
        heard = [
            tf.matmul(link, told, transpose_a=turned) for link in (follows, shares_name) for turned in (True, False)
        ]
        heard.append((tf.reduce_sum(told, axis=1, keepdims=True) - told) / 3)
        second = first + self.second_look(self.refine(self.combine(tf.concat([hidden, *heard, belief], axis=2))))
        return first[..., 0], second[..., 0]

    def compute_loss(
        self, x: dict[str, Tensor], y: Tensor, y_pred: Tensor, sample_weight: Tensor, training: bool
    ) -> Tensor:
        """Log loss, which is what calibrates the confidences. The first look is held to it too, more lightly."""
        first, second = (tf.nn.sigmoid_cross_entropy_with_logits(y, logits) for logits in y_pred)
        open_candidates = tf.cast(x["present"] & ~x["chosen"], tf.float32)
        return tf.reduce_mean(tf.reduce_sum((0.8 * second + 0.2 * first) * open_candidates, axis=1) * sample_weight)

    def export(self) -> Ranker:
        layers = (self.widen, self.narrow, self.first_look, self.combine, self.refine, self.second_look)
        return Ranker(
            self._mean, self._deviation, *self.traits.get_weights(), *(Dense(*layer.get_weights()) for layer in layers)
        )


def train_ranker(
    lessons: Sequence[Lesson], weights: Array, validation: Sequence[Lesson], common_tags: int, seed: int
) -> tuple[RankerNetwork, History]:
    random = np.random.default_rng(seed)
    batch_size = int(np.clip(len(lessons) // 30, 16, 128))
    plan = Plan("Ranker", len(lessons), batch_size, epochs=12, learning_rate=0.004, weight_decay=0.12)

    def training_batches() -> Iterator[Any]:
        while True:
            for batch in np.array_split(random.permutation(len(lessons)), plan.steps):
                yield to_batch([lessons[index] for index in batch], weights[batch] / weights.mean())

    def validation_batches() -> Iterator[Any]:
        for start in range(0, len(validation), 500):
            batch = validation[start : start + 500]
            yield to_batch(batch, np.ones(len(batch)))

    network = RankerNetwork(Lesson.stack(lessons[:: 1 + len(lessons) // 5000]), common_tags)
    return network, fit(network, training_batches, validation_batches, plan)


def to_batch(lessons: Sequence[Lesson], weights: Array) -> tuple[dict[str, Array], Array, Array]:
    stacked = Lesson.stack(lessons)
    return vars(stacked), stacked.right.astype(np.float32), weights.astype(np.float32)
