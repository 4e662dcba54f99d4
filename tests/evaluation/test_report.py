from importlib.util import find_spec

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from tagwise import Tagger
from tagwise.corpus.question import Question
from tagwise.evaluation.evaluate import evaluate_model
from tagwise.evaluation.sample import read_sample
from tagwise.text import Document
from tests.evaluation.word_model import QUESTIONS, word_model, write_questions
from tests.support import require


@pytest.fixture(scope="module")
def report():
    require(find_spec("shap"), "shap")
    from tagwise.evaluation import report

    return report


@pytest.fixture(scope="module")
def render(report, tmp_path_factory):
    def run(*models, questions=QUESTIONS):
        file = write_questions(tmp_path_factory.mktemp("report") / "questions.jsonl", questions)
        taggers = [Tagger(model) for model in models]
        examples = read_sample([file], taggers, 100).examples
        evaluations = [evaluate_model(tagger, examples, tagger.version) for tagger in taggers]
        return BeautifulSoup(report.render_report(evaluations, [file]), "html.parser")

    return run


@pytest.fixture(scope="module")
def page(render):
    return render(word_model())


def section(page, heading):
    return page.find("h2", string=heading).parent


def rows(element):
    return [[" ".join(cell.text.split()) for cell in row("td")] for row in element("tr") if row.td]


def test_the_page_needs_no_other_file(page):
    assert [image["src"].split(";")[0] for image in page("img")] == ["data:image/svg+xml"] * 5
    assert not page.select("script, link, [href]")


def test_results_per_tag(page):
    assert rows(section(page, "Per tag")) == [
        ["beer", "2", "0.667", "1.000", "+45%", "0.750", "0.800"],
        ["wine", "2", "1.000", "1.000", "+0%", "1.000", "1.000"],
        ["gardening", "1", "\N{EN DASH}", "0.000", "-100%", "\N{EN DASH}", "0.000"],
    ]


def test_results_by_group(page):
    def first_columns(heading):
        return [tuple(row[:2]) for row in rows(section(page, heading))]

    assert first_columns("By tag frequency") == [("Unknown tag", "1"), ("1 to 9", "2"), ("100 to 999", "2")]
    assert first_columns("By year") == [("2020", "2"), ("2021", "1"), ("Unknown", "1")]
    assert first_columns("By draft length") == [("0 to 24", "4")]


def test_roc_auc_bias_and_verdict(page):
    assert [value.text for value in section(page, "ROC curve")("b")] == ["0.875", "0.875"]
    assert section(page, "Prediction bias").b.text == "-2%"
    assert "20% of those used" in section(page, "Prediction bias").text
    assert section(page, "Training and validation curves").h3.text == "Network: overfitting"


def test_the_most_confident_mistake_comes_first_and_stays_text(page):
    assert rows(section(page, "Most confident mistakes"))[0] == [f"{QUESTIONS[3].title} wine", "beer hops", "0.950"]


def test_shap_finds_the_word_behind_each_tag(page):
    summaries = {summary.h3.text.split()[0]: rows(summary) for summary in page.select(".summaries > div")}
    assert {word for word, _ in summaries["Overall"][:2]} == {"hops", "grapes"}
    assert summaries["beer"] == [["hops", "0.950"]]
    assert summaries["wine"][0][0] == "grapes"


def test_two_designs_side_by_side(render, model):
    questions = [Question("Hops in a Python dictionary", "", ("beer", "python"))]
    page = render(word_model(trained_on=[questions[0].title]), model, questions=questions)
    assert [label.text for label in section(page, "Per tag").select(".model")] == ["words-1", model.manifest.version]
    assert [rows(summaries)[0][0] for summaries in page.select(".summaries")] == ["hops", "python"]
    (warning,) = page.select(".warning")
    assert "training data of words-1" in warning.text


def test_a_model_that_suggests_nothing_still_gets_a_report(render):
    page = render(word_model(), questions=[Question("???", "", ("tea",))])
    assert section(page, "ROC curve").b.text == "\N{EN DASH}"


@pytest.mark.parametrize(
    ("loss", "val_loss", "verdict"),
    [
        ([0.9, 0.5, 0.45], [0.9, 0.5, 0.499], "Good fit"),
        ([0.9, 0.5, 0.2], [0.9, 0.6, 0.59], "Overfitting"),
        ([0.9, 0.5, 0.3], [0.9, 0.5, 0.6], "Overfitting after epoch 2"),
        ([0.9, 0.7, 0.5], [0.9, 0.7, 0.55], "Underfitting"),
        ([0.9, 0.9, 0.9], [0.9, 0.9, 0.9], "Underfitting"),
        ([0.9], [0.9], "No verdict"),
    ],
)
def test_verdicts(report, loss, val_loss, verdict):
    assert report.fit.judge_fit(loss, val_loss).name == verdict


@given(st.lists(st.sampled_from(["Hops", "hops.", ".grapes", "soda", "the", "🍺", "C++", "\n"])).map(" ".join))
def test_shap_values_add_up_to_the_confidence(report, prose):
    model, document, tags = Tagger(word_model()), Document("Why", prose), ["beer", "wine"]
    values = report.shapley.shap_values(model, report.shapley.Draft(document), tags)
    assert values.sum(axis=0) == pytest.approx(report.shapley.confidences(model, [document], tags)[0])


def test_a_word_is_left_out_wherever_and_however_it_is_spelled(report):
    draft = report.shapley.Draft(Document("C or C++", "In c, not c#", "x.c"))
    rest = draft.keeping(np.array([word != "c" for word in draft.words]))
    assert rest == Document("or C++", "In  , not c#", "x")
