"""NumPy serves what Keras trained."""

import numpy as np
import pytest

from tagwise.arrays import log_softmax
from tagwise.corpus.prepare.corpus import prepare
from tagwise.corpus.tags import TagTables
from tagwise.model.candidates.classifier import ClassifierSource
from tagwise.model.candidates.proposer import Proposal
from tagwise.text import Document
from tests.garden import write_garden


def shake(network, scale):
    """Fresh weights hold zeros, which would hide a difference."""
    random = np.random.default_rng(0)
    network.set_weights([weight + random.normal(0, scale, weight.shape) for weight in network.get_weights()])


def test_the_classifier_equals_keras(tensorflow, tmp_path):
    from tagwise.training.dataset import build_dataset
    from tagwise.training.networks.classifier import ClassifierNetwork, to_batch

    corpus = prepare([write_garden(tmp_path / "garden.jsonl", 120)], tmp_path)
    dataset = build_dataset(corpus, TagTables(), [], [], tmp_path)
    network = ClassifierNetwork(dataset.catalogue)
    shake(network, 0.1)
    expected = log_softmax(network(to_batch(dataset.rows, dataset.catalogue)[0]).numpy())
    reading = dataset.catalogue.lexicon.read([example.document for example in dataset.examples])
    found = ClassifierSource(network.export(), reading, reading.count(), np.arange(reading.drafts)).log_chances
    np.testing.assert_allclose(found, expected, atol=0.02)  # Embeddings are stored in one byte a number.


@pytest.fixture
def ranking(model, tensorflow):
    """A shaken Keras ranker, its inputs, and a function that runs any NumPy ranker on the same drafts."""
    from tagwise.training.examples import Examples
    from tagwise.training.networks.ranker import RankerNetwork, to_batch

    titles = ["Spring Boot can't parse JSON in Java", "Join two tables in MySQL", "zzz"]
    proposal = Proposal(model.parts.proposer, model.parts.lexicon.read(list(map(Document, titles))), [[3], [], []])
    examples, names = Examples.of(proposal, [[]] * 3, range(3))
    network = RankerNetwork(names, examples, common_tags=100)
    shake(network, 0.05)
    features = dict(zip(names, np.moveaxis(examples.features, 2, 0)[:, None].astype(np.float32), strict=True))
    inputs = to_batch(examples, np.ones(3))[0]
    return network, inputs, lambda ranker: ranker.logits(features, proposal.candidates, proposal.links)[0]


def test_the_ranker_equals_keras(ranking):
    network, inputs, logits = ranking
    np.testing.assert_allclose(logits(network.export()), network(inputs)[1].numpy(), atol=0.02)  # Links are bytes.


def test_a_ranker_starts_where_its_base_stands(ranking, model):
    from dataclasses import replace

    network, _, logits = ranking
    base = replace(model.parts.ranker, traits=model.parts.ranker.traits[-1:], finalists=network.export().finalists)
    network.start_from(base)
    np.testing.assert_allclose(logits(network.export()), logits(base), atol=0.01)
