"""Trains the classifier with Keras, streaming the encoded corpus from disk."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from tagwise.arrays import Array, distinct
from tagwise.model.candidates.classifier import Classifier
from tagwise.model.features.embeddings import Embeddings, tf_idf
from tagwise.model.features.lexicon import FIELDS
from tagwise.model.ranked import Parts
from tagwise.text.words import PROSE, TITLE
from tagwise.training.base_model import foundation
from tagwise.training.dataset import Dataset
from tagwise.training.features.catalogue import Catalogue
from tagwise.training.features.encoding import FOLDS, SOURCES, Rows, read_chunk
from tagwise.training.features.eras import ERAS
from tagwise.training.networks.fitting import History, Plan, Trainer

Tensor = Any
Batch = tuple[dict[str, Array], Array]

WIDTH = 128
_HIDDEN = 512
_TERM_DROPOUT = 0.55
_EMBEDDING_STEP = 35  # Times the other weights' learning rate.
_DAMPING = 0.26  # Keeps a rare term from taking full steps on its few examples.


class ClassifierNetwork(keras.Model):  # type: ignore[misc]
    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__()
        terms, tags = catalogue.embedded_terms, catalogue.classified_tags
        self._idf = catalogue.idf[:terms]
        small = keras.initializers.RandomNormal(stddev=0.02)
        # Not trainable for Keras, whose optimisers would update every row at every step. See `_update_embeddings`.
        self.embeddings = self.add_weight((terms, WIDTH), small, trainable=False)
        self.squared_gradients = self.add_weight((terms,), "zeros", trainable=False)
        self.field_gains = self.add_weight((2, len(FIELDS), WIDTH), "ones")
        self.eras = self.add_weight((ERAS, WIDTH), "zeros")
        self.sources = self.add_weight((SOURCES, WIDTH), "zeros")
        self.hidden_in = self.add_weight((WIDTH, _HIDDEN), "lecun_normal")
        self.hidden_out = self.add_weight((_HIDDEN, WIDTH), "zeros")
        self.own_vectors = self.add_weight((tags, WIDTH), small)
        self.tag_biases = self.add_weight((tags,), "zeros")
        self.tag_biases.assign(np.log(catalogue.counts[:tags] / catalogue.counts.sum()))
        self._name_terms, self._names = _name_matrix(catalogue)
        self._loss = keras.metrics.Mean(name="loss")
        self.built = True

    def start_from(self, base: Parts, catalogue: Catalogue) -> None:
        """Takes over what the base knows of the terms and tags that the two share."""
        known, embeddings, own_vectors = base.proposer.classifier, self.embeddings.numpy(), self.own_vectors.numpy()
        terms, ids = base.lexicon.terms.find(catalogue.terms[: len(embeddings)])
        embeddings[terms[ids < len(known.idf)]] = known.embeddings.vectors(ids[ids < len(known.idf)])
        from_names = self._tag_vectors(tf.gather(embeddings, self._name_terms)).numpy() - own_vectors
        for tag, vector in zip(base.tags, known.outputs, strict=False):
            if (id_ := catalogue.ids.get(tag, len(own_vectors))) < len(own_vectors):
                own_vectors[id_] = vector - from_names[id_]
        self.embeddings.assign(embeddings)
        self.own_vectors.assign(own_vectors)
        self.eras.assign(np.broadcast_to(known.context, self.eras.shape))
        for name in ("field_gains", "hidden_in", "hidden_out"):
            getattr(self, name).assign(getattr(known, name))

    def call(self, inputs: dict[str, Tensor]) -> Tensor:
        rows = [tf.gather(self.embeddings.value, ids) for ids in (inputs["terms"], self._name_terms)]
        return self._logits(inputs, *rows)

    def train_step(self, batch: tuple[dict[str, Tensor], Tensor]) -> dict[str, Tensor]:
        inputs, labels = batch
        ids = (inputs["terms"], self._name_terms)
        rows = [tf.gather(self.embeddings.value, some) for some in ids]
        with tf.GradientTape() as tape:
            tape.watch(rows)
            loss = self._track(labels, self._logits(inputs, *rows))
        row_gradients, gradients = tape.gradient(loss, [rows, self.trainable_weights])
        for some, gradient in zip(ids, row_gradients, strict=True):
            self._update_embeddings(some, gradient * tf.cast(tf.size(inputs["era"]), tf.float32))
        self.optimizer.apply([tf.convert_to_tensor(gradient) for gradient in gradients], self.trainable_weights)
        return {"loss": self._loss.result()}

    def test_step(self, batch: tuple[dict[str, Tensor], Tensor]) -> dict[str, Tensor]:
        self._track(batch[1], self(batch[0]))
        return {"loss": self._loss.result()}

    def export(self) -> Classifier:
        """For a broad question of the latest era."""
        tag_vectors = self._tag_vectors(tf.gather(self.embeddings.value, self._name_terms)).numpy().astype(np.float16)
        weights = (self.field_gains, self.eras[0] + self.sources[0], self.hidden_in, self.hidden_out, self.tag_biases)
        gains, context, hidden_in, hidden_out, biases = (array.numpy() for array in weights)
        embeddings = Embeddings.of(self.embeddings.numpy())
        return Classifier(self._idf, embeddings, gains, context, hidden_in, hidden_out, tag_vectors, biases)

    def contexts(self) -> Array:
        """By era and source."""
        contexts: Array = self.eras.numpy()[:, None] + self.sources.numpy()
        return contexts

    def _logits(self, inputs: dict[str, Tensor], term_rows: Tensor, name_rows: Tensor) -> Tensor:
        shape = (len(FIELDS) * tf.shape(inputs["era"], tf.int64)[0], tf.shape(term_rows, tf.int64)[0])
        pooled = tf.sparse.sparse_dense_matmul(tf.SparseTensor(inputs["cells"], inputs["weights"], shape), term_rows)
        shares = tf.reshape(pooled, (-1, len(FIELDS), WIDTH)) * tf.gather(self.field_gains, inputs["has_prose"])
        draft = tf.reduce_sum(shares, axis=1)
        draft += tf.gather(self.eras, inputs["era"]) + tf.gather(self.sources, inputs["source"])
        draft += tf.nn.relu(draft @ self.hidden_in) @ self.hidden_out
        return tf.matmul(draft, self._tag_vectors(name_rows), transpose_b=True) + self.tag_biases

    def _tag_vectors(self, name_rows: Tensor) -> Tensor:
        """A tag starts from the words of its name, which carries rare tags a long way."""
        return self.own_vectors + tf.sparse.sparse_dense_matmul(self._names, name_rows)

    def _track(self, labels: Tensor, logits: Tensor) -> Tensor:
        rows = labels[:, 0]
        targets = tf.scatter_nd(labels, 1 / tf.gather(tf.math.bincount(rows, dtype=tf.float32), rows), tf.shape(logits))
        taught = tf.cast(tf.reduce_max(targets, axis=1) > 0, tf.float32)  # Not so a question with only rare tags.
        loss = tf.reduce_mean(taught * tf.nn.softmax_cross_entropy_with_logits(targets, logits))
        self._loss.update_state(loss)
        return loss

    def _update_embeddings(self, ids: Tensor, gradient: Tensor) -> None:
        """Adagrad with one accumulator a row, on just the rows that the batch touched. `gradient` is a sum."""
        squared = tf.gather(self.squared_gradients.value, ids) + tf.reduce_mean(gradient**2, axis=1)
        self.squared_gradients.value.scatter_update(tf.IndexedSlices(squared, ids))
        steps = _EMBEDDING_STEP * self.optimizer.learning_rate * tf.math.rsqrt(squared + _DAMPING)
        self.embeddings.value.scatter_sub(tf.IndexedSlices(gradient * steps[:, None], ids))


@dataclass(frozen=True)
class TrainedClassifier:
    weights: Classifier
    contexts: Array  # By era and source.
    history: History


class ClassifierTrainer:
    def __init__(self, dataset: Dataset, seed: int) -> None:
        keras.utils.set_random_seed(seed)
        self._dataset, self._random = dataset, np.random.default_rng(seed)
        self._network = ClassifierNetwork(dataset.catalogue)
        if dataset.base:
            self._network.start_from(foundation(dataset.base), dataset.catalogue)
        questions = int(dataset.questions * (1 - 1 / FOLDS))
        batch_size = int(np.clip(questions // 20, 32, 512))
        # More passes than these only overfit.
        steps, fewest, most = (2_000, 2, 12) if questions > 20_000 else (120, 6, 20)
        epochs = int(np.clip(round(steps * batch_size / questions), fewest, most))
        self._plan = Plan(
            questions, batch_size, epochs, learning_rate=0.005 if dataset.base else 0.008, weight_decay=0.25
        )
        self._trainer = Trainer(self._network, self._plan)

    def train(self, title: str, held_out: Rows | None, epochs: int | None = None) -> TrainedClassifier:
        """Afresh, on every fold but that of `held_out`, which decides the best epoch."""
        catalogue, chunks, random = self._dataset.catalogue, self._dataset.chunks, self._random
        fold = -1 if held_out is None else held_out.fold[0]
        # With every fold there is more to read in as many steps.
        batch_size = self._plan.batch_size * FOLDS // (FOLDS - 1) if held_out is None else self._plan.batch_size

        def training() -> Iterator[Batch]:
            while True:
                for chunk in random.permutation(len(chunks)):
                    rows = read_chunk(chunks[chunk])
                    order = random.permutation(np.flatnonzero(rows.fold != fold))
                    for batch in np.array_split(order, -(-len(order) // batch_size) or 1):
                        yield to_batch(rows[batch], catalogue, random)

        validation = []
        if held_out is not None:
            size = min(len(held_out), 4_000)
            validation = [to_batch(held_out[some], catalogue) for some in np.array_split(range(size), 1 + size // 1000)]
        history = self._trainer.fit(title, training, validation, epochs)
        return TrainedClassifier(self._network.export(), self._network.contexts(), history)


def to_batch(rows: Rows, catalogue: Catalogue, random: np.random.Generator | None = None) -> Batch:
    """With `random`, some terms are left out."""
    counts = rows.terms[:, : len(FIELDS) * catalogue.embedded_terms].tocoo()
    term, field = np.divmod(counts.col, len(FIELDS))
    kept = np.ones(len(term), bool)
    if random is not None:
        kept = random.random(len(term)) > np.where(field == TITLE, _TERM_DROPOUT / 2, _TERM_DROPOUT)
    line = (len(FIELDS) * counts.row + field)[kept]
    terms, column = distinct(term[kept].astype(np.intp))
    inputs: dict[str, Array] = {
        "terms": terms.astype(np.int32),
        "cells": np.stack([line, column], axis=1).astype(np.int64),
        "weights": tf_idf(counts.data[kept], catalogue.idf[term[kept]], line, len(FIELDS) * len(rows)),
        "has_prose": np.bincount(counts.row[field == PROSE], minlength=len(rows)).astype(bool).astype(np.int32),
        "era": rows.era.astype(np.int32),
        "source": rows.source.astype(np.int32),
    }
    return inputs, np.stack(rows.tags[:, : catalogue.classified_tags].nonzero(), axis=1).astype(np.int32)


def _name_matrix(catalogue: Catalogue) -> tuple[Tensor, Tensor]:
    """The terms that occur in tag names, and a matrix from tags to those."""
    row, term = catalogue.name_terms(catalogue.classified_tags)
    row, term = row[term < catalogue.embedded_terms], term[term < catalogue.embedded_terms]
    terms, column = np.unique(term, return_inverse=True)
    weights = (np.bincount(row)[row] ** -0.5).astype(np.float32)
    shape = (catalogue.classified_tags, len(terms))
    return tf.constant(terms), tf.SparseTensor(np.stack([row, column], axis=1), weights, shape)
