"""NumPy serves what Keras trained."""

import numpy as np
import pytest

from tagwise.corpus.prepare.corpus import prepare
from tagwise.corpus.tags import TagTables
from tagwise.model.proposer import Proposal
from tagwise.text import Document
from tests.garden import write_garden


@pytest.fixture(scope="module")
def material(tensorflow, tmp_path_factory):
    from tagwise.training.material import gather

    folder = tmp_path_factory.mktemp("material")
    return gather(prepare([write_garden(folder / "garden.jsonl", 120)], folder), TagTables(), [], [], folder)


def shake(network, scale):
    """Fresh weights hold zeros, which would hide a difference."""
    random = np.random.default_rng(0)
    network.set_weights([weight + random.normal(0, scale, weight.shape) for weight in network.get_weights()])


def test_the_classifier_equals_keras(material):
    from tagwise.training.networks.classifier import ClassifierNetwork, to_batch

    network = ClassifierNetwork(material.catalogue)
    shake(network, 0.1)
    logits = network(to_batch(material.rows, material.catalogue)[0]).numpy()
    expected = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
    classifier = network.export()
    for example, log_chances in zip(material.examples, expected, strict=True):
        terms = material.catalogue.lexicon.read(example.document).terms
        found = classifier.log_chances(classifier.embed(terms.ids, terms.tally()))[0]
        np.testing.assert_allclose(found, log_chances, atol=0.02)  # Embeddings are stored in one byte a number.


def test_the_ranker_equals_keras(model, tensorflow):
    from tagwise.model.ranked import Parts
    from tagwise.model.storage.arrays import restore
    from tagwise.model.table import RATES
    from tagwise.training.lessons import Lesson
    from tagwise.training.networks.ranker import RankerNetwork

    parts = restore(Parts, model.arrays)
    drafts = [("Spring Boot can't parse JSON in Java", [3]), ("Join two tables in MySQL", []), ("zzz", [])]
    proposals = [
        Proposal(parts.proposer, parts.lexicon.read(Document(title)), np.array(chosen, int)) for title, chosen in drafts
    ]
    lessons = Lesson.stack([Lesson.of(proposal, []) for proposal in proposals])
    network = RankerNetwork(lessons, common_tags=100)
    network(vars(lessons))
    shake(network, 0.05)
    expected = network(vars(lessons))[1].numpy()
    for row, proposal in enumerate(proposals):
        size = len(proposal.tags)
        links = (RATES[link[row, :size, :size]] for link in (lessons.follows, lessons.shares_name))
        found = network.export().logits(lessons.features[row, None, :size], proposal.tags, proposal.chosen, *links)
        np.testing.assert_allclose(found[0], expected[row, :size], rtol=1e-4, atol=1e-4)
