"""From an encoded corpus to a model of the default design."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import tensorflow as tf

from tagwise.arrays import Array, Arrays, sigmoid
from tagwise.evaluation.figures import TOP, Rankings, Truths
from tagwise.model.ranked import Parts
from tagwise.model.storage.arrays import flatten
from tagwise.results import Suggestion
from tagwise.training.base_model import foundation
from tagwise.training.cross_fitting import CrossFitted, cross_fit
from tagwise.training.dataset import Dataset
from tagwise.training.examples import Examples
from tagwise.training.features.encoding import Rows, read_chunk
from tagwise.training.networks.fitting import History
from tagwise.training.networks.ranker import RankerNetwork, to_batch, train_ranker

_COMMON = 200  # Questions that a tag needs for the ranker to learn traits of its own.
_MOST_VALIDATION = 5_000
_GENERATED_REPEATS = 4


@dataclass(frozen=True)
class Trained:
    arrays: Arrays
    history: dict[str, History]
    truths: Truths  # Of the validation questions...
    rankings: Rankings  # ...as ranked by a model that never learnt from them.


def train_ranked(dataset: Dataset, synonyms: Mapping[str, str], descriptions: Mapping[str, str], seed: int) -> Trained:
    tf.config.experimental.enable_op_determinism()
    catalogue, random = dataset.catalogue, np.random.default_rng(seed)
    fitted = cross_fit(dataset, *split(dataset, random), seed)
    _pass_as_latest(fitted, dataset, random)
    weights, common_tags = importance(dataset.rows)[fitted.training.question], int((catalogue.counts >= _COMMON).sum())
    base = foundation(dataset.base).ranker if dataset.base else None
    ranker, history = train_ranker(
        fitted.features, fitted.training, weights, fitted.validation, common_tags, base, seed
    )
    described = [tag for tag in catalogue.tags if tag in descriptions]
    parts = Parts(
        tags=catalogue.tags,
        tag_counts=catalogue.counts.astype(np.int32),
        site_counts=np.maximum(catalogue.listed_counts, catalogue.counts).astype(np.int32),
        synonyms=list(synonyms),
        synonym_of=list(synonyms.values()),
        described=described,
        descriptions=[" ".join(descriptions[tag].split()) for tag in described],
        fingerprints=np.concatenate([read_chunk(chunk).fingerprint for chunk in dataset.chunks]),
        lexicon=catalogue.lexicon,
        proposer=fitted.proposer,
        ranker=ranker.export(),
    )
    examples = [dataset.examples[question] for question in fitted.validation.question]
    truths = [{catalogue.renames.get(tag) or tag for tag in example.tags} for example in examples]
    histories = {"classifier": fitted.history, "ranker": history}
    return Trained(flatten(parts), histories, truths, rank(ranker, fitted.validation, catalogue.tags))


def split(dataset: Dataset, random: np.random.Generator) -> tuple[Array, Array]:
    """The questions that validate the ranker, and those that train it."""
    rows, has_body = dataset.rows, dataset.has_body
    # Validation resembles use as far as the corpus allows: whole, real questions on all topics, of the last few eras.
    likeness = (4 * has_body + 2 * (rows.source == 0) + (rows.era <= 2) + random.random(len(rows))) * ~rows.generated
    validating = np.zeros(len(rows), bool)
    validating[np.argsort(-likeness)[: min(_MOST_VALIDATION, len(rows) // 7)]] = True
    # Old bare titles teach little that the others don't, so a large corpus uses a few of them.
    worth_it = has_body | (rows.era <= 1) | (random.random(len(rows)) < max(0.12, 20_000 / len(rows)))
    repeats = np.where(rows.generated, _GENERATED_REPEATS, worth_it & ~validating)
    return np.flatnonzero(validating), np.arange(len(rows)).repeat(repeats)


def _pass_as_latest(fitted: CrossFitted, dataset: Dataset, random: np.random.Generator) -> None:
    """Serving asks about whole, broad questions of the latest era. A corpus may have none, so some others stand in."""
    rows, questions = dataset.rows, fitted.training.question
    shares = np.where(rows.generated, 0.8, 0.3 * (dataset.has_body & (rows.source == 0) & (rows.era <= 2)))
    stand_ins = random.random(len(questions)) < shares[questions]
    for name, value in (("era", 0), ("broad", 1)):
        fitted.training.features[stand_ins, :, fitted.features.index(name)] = value


def importance(rows: Rows) -> Array:
    return np.where(rows.generated, 1.7, np.where(rows.source == 0, 1, 0.5)) * 0.85**rows.era


def rank(ranker: RankerNetwork, examples: Examples, names: list[str]) -> Rankings:
    confidences = sigmoid(ranker(to_batch(examples, np.ones(len(examples)))[0])[1].numpy()) * examples.present
    return [
        [Suggestion(names[tags[column]], float(row[column])) for column in np.argsort(-row)[:TOP] if row[column]]
        for tags, row in zip(examples.tags, confidences, strict=True)
    ]
