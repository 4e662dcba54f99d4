import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagwise.evaluation.figures import all_figures, label_figures, unnamed_recall, unnamed_tags
from tagwise.results import Suggestion
from tagwise.text import Document

TAGS = list("abcdefg")


def ranking(**confidences):
    return [Suggestion(name, confidence) for name, confidence in confidences.items()]


TRUTHS = [{"a", "b"}, {"c"}, {"d"}]
RANKINGS = [ranking(a=0.95, e=0.55, b=0.25), ranking(a=0.25, c=0.15), []]


def test_figures_of_a_worked_example():
    assert all_figures(TRUTHS, RANKINGS, threshold=0.55) == pytest.approx(
        {
            "p@1": 1 / 3,
            "r@5": 2 / 3,
            "f1@5": (4 / 7 + 1 / 3) / 3,
            "shown_precision": 1 / 2,
            "shown_recall": 1 / 4,
            "shown_f1": 1 / 3,
            "answered": 1 / 3,
            "calibration_error": (0.05 + 0.55 + 0.5 + 0.85) / 5,
        }
    )


def test_a_sixth_suggestion_counts_for_nothing():
    figures = all_figures([{"f"}], [ranking(a=0.9, b=0.9, c=0.9, d=0.9, e=0.9, f=0.9)], threshold=0.5)
    assert figures["r@5"] == figures["shown_recall"] == 0


def test_a_model_that_suggests_nothing_scores_zero():
    assert set(all_figures([{"a"}], [[]], threshold=0.5).values()) == {0}


def test_tags_are_named_by_runs_of_words_in_any_part():
    document = Document("Spring Boot and C#", "Called from node js.", "import numpy")
    truth = {"spring-boot", "c#", "c", "node.js", "numpy", "java"}
    assert unnamed_tags(document, truth) == {"c", "java"}


def test_unnamed_recall_pools_the_questions():
    assert unnamed_recall([{"a", "b"}, set(), {"d"}], RANKINGS) == 2 / 3


@st.composite
def questions(draw):
    confidences = draw(st.dictionaries(st.sampled_from(TAGS), st.floats(0, 1)))
    best_first = dict(sorted(confidences.items(), key=lambda item: -item[1]))
    return draw(st.sets(st.sampled_from([*TAGS, "unknown"]), min_size=1)), ranking(**best_first)


@given(st.lists(questions(), min_size=1), st.floats(0, 1))
def test_figures_are_shares(pairs, threshold):
    assert all(0 <= value <= 1 for value in all_figures(*zip(*pairs, strict=True), threshold).values())


@given(st.lists(questions(), min_size=1), st.floats(0, 1))
def test_label_accuracy_counts_every_decision(pairs, threshold):
    decisions = [
        (tag in truth, any(offer.name == tag and offer.confidence >= threshold for offer in offers[:5]))
        for truth, offers in pairs
        for tag in TAGS
    ]
    assert label_figures(*zip(*pairs, strict=True), threshold, TAGS) == pytest.approx(
        {
            "label_accuracy": sum(true == offered for true, offered in decisions) / len(decisions),
            "label_accuracy_of_nothing": sum(not true for true, _ in decisions) / len(decisions),
        }
    )
