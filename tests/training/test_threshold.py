from tagwise.results import Suggestion
from tagwise.training.threshold import choose_threshold


def test_it_is_the_lowest_that_is_precise_enough():
    rankings = [[Suggestion("right", 0.9), Suggestion("wrong", 0.305)]] * 10
    assert choose_threshold([{"right"}] * 10, rankings) == 0.31


def test_a_weak_model_still_speaks():
    rankings = [[Suggestion("right", 0.25), Suggestion("wrong", 0.25), Suggestion("worse", 0.175)]] * 10
    assert choose_threshold([{"right"}] * 10, rankings) == 0.18
