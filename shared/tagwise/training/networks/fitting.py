"""The training loop that both networks share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil
from typing import Any

import keras
import tensorflow as tf

from tagwise.progress import progress_bar

History = dict[str, list[float]]
Batches = Callable[[], Iterator[Any]]


@dataclass(frozen=True)
class Plan:
    title: str
    questions: int
    batch_size: int
    epochs: int
    learning_rate: float
    weight_decay: float = 0.0
    stop_after: int | None = None  # The epoch to end on, where no validation data decides.

    @property
    def steps(self) -> int:
        return ceil(self.questions / self.batch_size)


def fit(network: keras.Model, training: Batches, validation: Batches | None, plan: Plan) -> History:
    """`training` never ends. The weights kept are those of the epoch with the lowest validation loss."""
    steps, epochs = plan.steps * plan.epochs, plan.stop_after or plan.epochs
    warm_up = steps // 30
    rate = keras.optimizers.schedules.CosineDecay(
        0.0, steps - warm_up, warmup_target=plan.learning_rate, warmup_steps=warm_up or 1
    )
    network.compile(keras.optimizers.AdamW(rate, weight_decay=plan.weight_decay), jit_compile=False)
    # With every variable made beforehand, TensorFlow traces the training step once instead of twice.
    network(next(training())[0])
    network.optimizer.build(network.trainable_weights)
    with progress_bar(plan.title, plan.steps * epochs) as advance:
        callbacks = [keras.callbacks.LambdaCallback(on_train_batch_end=lambda batch, logs: advance())]
        if validation:
            patience = max(3, epochs // 2)  # The loss wanders until the learning rate has fallen.
            callbacks.append(keras.callbacks.EarlyStopping(patience=patience, restore_best_weights=True))
        history = network.fit(
            _dataset(training),
            validation_data=validation and _dataset(validation).cache(),
            validation_steps=validation and sum(1 for _ in validation()),
            epochs=epochs,
            steps_per_epoch=plan.steps,
            callbacks=callbacks,
            shuffle=False,
            verbose=0,
        )
    return {name: [round(float(value), 5) for value in values] for name, values in history.history.items()}


def _dataset(batches: Batches) -> tf.data.Dataset:
    signature = tf.nest.map_structure(
        lambda array: tf.TensorSpec((None, *array.shape[1:]), array.dtype), next(batches())
    )
    options = tf.data.Options()
    options.autotune.enabled = False  # Closing an iterator waits for the tuner's thread, which sleeps up to a minute.
    return tf.data.Dataset.from_generator(batches, output_signature=signature).prefetch(2).with_options(options)
