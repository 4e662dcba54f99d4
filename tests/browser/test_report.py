import re
from importlib.util import find_spec
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tagwise.corpus.question import Question
from tests.evaluation.word_model import QUESTIONS, evaluated, word_model
from tests.support import require

LONG = "x" * 140
MORE = [
    Question("The yeast", "", ("beer", "fermenting"), id=77),
    Question(f"Hops {LONG}", "", ("wine", LONG[:60])),
    *(Question(f"Hops {number}", "", ("beer", "wine", f"topic-{number}")) for number in range(40)),
]


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """The addresses of a report on one model, and of one that compares two."""
    require(find_spec("shap"), "shap")
    from tagwise.evaluation.report import write_report

    models = [word_model(), word_model(LONG[:50], masked_words=["hops"], trained_on=["More hops"])]
    evaluations = [evaluated(model, QUESTIONS + MORE) for model in models]
    files = [tmp_path_factory.mktemp("report") / "report.html" for _ in models]
    for count, file in enumerate(files, 1):
        write_report(file, evaluations[:count], [Path(f"{LONG}.csv")])
    return [file.as_uri() for file in files]


@pytest.fixture
def page(page, reports):
    page.goto(reports[0])
    return page


def test_it_opens_with_where_the_model_is_weak_and_what_to_do(page):
    weakness = page.locator("#summary li").first
    expect(weakness).to_be_in_viewport()
    expect(weakness).to_contain_text("It doesn't know 43 tags that askers used, led by fermenting, gardening and")
    expect(weakness).to_contain_text("Train on questions that have them")
    weakness.get_by_role("link").click()
    expect(page.get_by_role("heading", name="Unknown tags")).to_be_in_viewport()


def test_the_contents_lead_to_every_section_by_mouse(page):
    links = page.get_by_role("navigation").get_by_role("link")
    expect(links).to_have_text(page.locator("section > h2").all_text_contents())
    for link in links.all():
        link.click()
        expect(page.get_by_role("heading", name=link.text_content(), exact=True)).to_be_in_viewport()


def test_the_keyboard_reaches_the_missed_questions_and_unfolds_the_rest(page):
    page.get_by_role("navigation").get_by_role("link").first.focus()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Missed tags")).to_be_in_viewport()
    cases = page.locator("#missed li:visible")
    expect(cases).to_have_count(6)
    expect(cases.first).to_have_text(
        re.compile(r"The yeast\s+#77\s+Missed\s+beer 5%\s+fermenting unknown\s+Shown\s+Nothing")
    )
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(cases).to_have_count(15)


def test_every_unknown_tag_is_listed(page):
    page.locator("#unknown").get_by_text("13 more tags").click()
    expect(page.locator("#unknown .tag:visible")).to_have_count(43)


@pytest.mark.parametrize(
    ("report", "scheme", "width"), [(0, "light", 1200), (0, "dark", 390), (1, "dark", 1400), (1, "light", 320)]
)
def test_every_look_is_accessible_and_fits(page, reports, axe, report, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(reports[report])
    page.locator("details").evaluate_all("all => all.forEach(details => details.open = true)")
    assert axe(page) == []
    overflowing = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.id || each.tagName)"
    assert page.locator("html, section").evaluate_all(overflowing) == []
    red = int(re.search(r"\d+", page.evaluate("getComputedStyle(document.documentElement).backgroundColor"))[0])
    assert (red < 128) == (scheme == "dark")
