import numpy as np

from tagwise.results import Suggestion
from tagwise.training.threshold import choose_threshold


def threshold(skill, seed, questions=400):
    """For a calibrated model, whose confidences fall from about `skill`. It misses one tag of each question."""
    random = np.random.default_rng(seed)
    chances = np.sort(skill * random.random((questions, 5)) ** 2)[:, ::-1]
    truths = [{"missed", *(str(tag) for tag in np.flatnonzero(random.random(5) < row))} for row in chances]
    return choose_threshold(truths, [[Suggestion(str(tag), c) for tag, c in enumerate(row)] for row in chances])


def test_it_hardly_moves_with_the_sample():
    thresholds = [threshold(1, seed) for seed in range(10)]
    assert max(thresholds) - min(thresholds) <= 0.04


def test_a_weak_model_still_speaks():
    assert 0.15 <= threshold(0.4, 0) < 0.25 < threshold(1, 0)
