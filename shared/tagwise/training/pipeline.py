"""From an encoded corpus to a model of the default design."""

from collections.abc import Sequence
from dataclasses import dataclass

import keras
import numpy as np
import tensorflow as tf

from tagwise.evaluation.figures import Rankings, Truths
from tagwise.arrays import Array, Arrays
from tagwise.model.ranked import Parts
from tagwise.arrays import sigmoid
from tagwise.model.storage.arrays import flatten
from tagwise.results import Suggestion
from tagwise.training.cross_fitting import cross_fit
from tagwise.training.features.catalogue import Catalogue
from tagwise.training.features.encoding import Rows, read_chunk
from tagwise.training.lessons import Lesson
from tagwise.training.material import Material
from tagwise.training.networks.fitting import History
from tagwise.training.networks.ranker import RankerNetwork, to_batch, train_ranker

_COMMON = 200  # Questions that a tag needs for the ranker to learn traits of its own.
_MOST_VALIDATION = 5_000


@dataclass(frozen=True)
class Trained:
    arrays: Arrays
    history: dict[str, History]
    truths: Truths  # Of the validation questions...
    rankings: Rankings  # ...as ranked by stages that never saw them.


def train_ranked(material: Material, synonyms: dict[str, str], seed: int) -> Trained:
    keras.utils.set_random_seed(seed)
    tf.config.experimental.enable_op_determinism()
    tf.get_logger().setLevel("ERROR")  # It takes one new network for each fold to be a mistake.
    catalogue = material.catalogue
    validating, teaching = split(material, np.random.default_rng(seed))
    proposer, lessons, classifier_history = cross_fit(material, validating, teaching, seed)
    taught, checked = ([lessons[index] for index in part.tolist()] for part in (teaching, validating))
    weights, common_tags = importance(material.rows)[teaching], int((catalogue.counts >= _COMMON).sum())
    ranker, history = train_ranker(taught, weights, checked, common_tags, seed)
    parts = Parts(
        tags=catalogue.tags,
        tag_counts=catalogue.counts.astype(np.int32),
        synonyms=list(synonyms),
        synonym_of=list(synonyms.values()),
        fingerprints=np.concatenate([read_chunk(chunk).fingerprint for chunk in material.chunks]),
        lexicon=catalogue.lexicon,
        proposer=proposer,
        ranker=ranker.export(),
    )
    examples = [material.examples[index] for index in validating.tolist()]
    truths = [{catalogue.renames.get(tag) or tag for tag in example.tags} for example in examples]
    histories = {"classifier": classifier_history, "ranker": history}
    return Trained(flatten(parts), histories, truths, rank(ranker, checked, catalogue))


def split(material: Material, random: np.random.Generator) -> tuple[Array, Array]:
    """The questions that validate the ranker, and those that teach it."""
    rows = material.rows
    has_body = np.array([bool(example.document.prose) for example in material.examples])
    # Validation resembles use as far as the corpus allows: whole questions, on all topics, of the last few eras.
    likeness = 4 * has_body + 2 * (rows.source == 0) + (rows.era <= 2) + random.random(len(rows))
    size = min(_MOST_VALIDATION, len(rows) // 7)
    validating = np.zeros(len(rows), bool)
    validating[np.argsort(-likeness)[:size]] = True
    # Old bare titles teach little that the others don't, so a large corpus uses a quarter of them.
    worth_it = has_body | (rows.era <= 1) | (random.random(len(rows)) < max(0.25, 30_000 / len(rows)))
    return np.flatnonzero(validating), np.flatnonzero(worth_it & ~validating)


def importance(rows: Rows) -> Array:
    return np.where(rows.source == 0, 1, 0.5) * 0.85**rows.era


def rank(ranker: RankerNetwork, lessons: Sequence[Lesson], catalogue: Catalogue) -> Rankings:
    inputs = to_batch(lessons, np.ones(len(lessons)))[0]
    confidences = sigmoid(ranker.predict(inputs, batch_size=500, verbose=0)[1]) * inputs["present"]
    return [
        [Suggestion(catalogue.tags[tags[column]], float(row[column])) for column in np.argsort(-row)[:5] if row[column]]
        for tags, row in zip(inputs["tags"], confidences, strict=True)
    ]
