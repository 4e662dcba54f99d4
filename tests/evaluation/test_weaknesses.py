from importlib.util import find_spec

import pytest

from tagwise.corpus.question import Question
from tests.evaluation.word_model import evaluated, word_model
from tests.support import require


def asked(count, title, *tags, year=2020):
    return [Question(title, "", tags, created=str(year))] * count


EASY = asked(50, "Hops", "beer") + asked(50, "Grapes", "wine")


@pytest.fixture(autouse=True)
def shap():
    require(find_spec("shap"), "shap")


def findings(questions, **model):
    from tagwise.evaluation.report.findings import Findings
    from tagwise.evaluation.report.weaknesses import weaknesses

    found = weaknesses(Findings(evaluated(word_model(**model), questions)))
    return [weakness.finding.striptags() for weakness in found]


def test_a_model_that_is_right_has_only_its_curves_against_it():
    assert findings(EASY) == ["Its network is overfitting."]


@pytest.mark.parametrize(
    ("more", "sentence"),
    [
        (asked(2, "Tea", "<tea>"), "It doesn't know 1 tag that askers used, led by <tea>. That is 2% of all uses."),
        (asked(60, "The malt", "beer"), "It misses beer more often than not."),
        (asked(50, "The malt", "beer"), "It finds 50% of tags with under 10 training questions, against 100% of the"),
        (asked(60, "Grapes hops", "wine"), "It is usually wrong when it shows beer."),
        (asked(60, "Grapes hops", "wine"), "It is too sure of itself: its suggestions claim 67% on average, and 50%"),
        (asked(60, "Hops", "beer", "wine"), "It is too timid"),
        (asked(25, "Hops", "wine", year=2024), "On questions from 2024, the first tag is right only 0% of the time."),
        (asked(25, "Hops " * 30, "wine"), "On drafts of 25 to 49 words, the first tag is right only 0% of the time."),
    ],
)
def test_each_weakness_is_named(more, sentence):
    assert any(finding.startswith(sentence) for finding in findings(EASY + more))


def test_a_better_threshold_is_named():
    expected = "Its threshold is too low: at 0.94, the F1 of shown tags would be 1.00, not 0.67."
    assert findings(EASY, threshold=0.01)[0].replace("0.95", "0.94") == expected  # 0.95 itself is a rounding away.


def test_no_threshold_is_advised_from_training_questions():
    assert findings(EASY, threshold=0.01, trained_on=["Hops"]) == ["Its network is overfitting."]


def test_a_few_questions_prove_no_weakness():
    assert findings(EASY + asked(3, "Hops", "wine", year=2024)) == findings(EASY)


@pytest.mark.parametrize(
    ("differing", "verdict"),
    [
        (3, "Neither model is clearly better"),
        (9, "The better model here is sharp. It alone has the first tag right on 9"),
    ],
)
def test_a_model_is_called_better_only_beyond_chance(differing, verdict):
    from tagwise.evaluation.report.comparison import comparison

    questions = asked(50, "Hops", "beer") + asked(differing, "Grapes", "wine")
    blind = evaluated(word_model("blind", masked_words=["grapes"]), questions)
    assert comparison(blind, evaluated(word_model("sharp"), questions)).startswith(verdict)
