"""Suggestions, the threshold, evidence and the page's looks."""

import os
import re

import pytest
from playwright.sync_api import expect

from tagwise import Tagger
from tests.browser.try_it.view import PANDAS
from tests.support import ROOT

MARKUP = '😀𝒳 <img src=x onerror="alert(1)"> </textarea><b>Pandas</b> &amp; 🐼pandas🐼 but not 𝒳pandas or pandas_x'  # noqa: RUF001
FILLER = "Nothing of note on this line.\n\n" * 60


def explained(name, **weights):
    return {"name": name, "confidence": 0.9, "evidence": [{"text": t, "weight": w} for t, w in weights.items()]}


def test_tags_follow_the_draft(app):
    expect(app.notice).to_have_text("Tags appear here as you write.", use_inner_text=True)
    assert float(app.slider.input_value()) == pytest.approx(Tagger().threshold, abs=0.005)
    app.title.press_sequentially(PANDAS)
    expect(app.suggestion("pandas")).to_be_visible()
    app.title.fill("")
    expect(app.rows).to_have_count(0)
    expect(app.notice).to_contain_text("Tags appear here")


@pytest.mark.parametrize("confidences", [{}, {"python": 0.02}])
def test_no_confident_tag_is_not_like_an_empty_draft(app, axe, confidences):
    app.answer_with(**confidences)
    app.title.fill("Help")
    expect(app.rows).to_have_count(len(confidences))
    expect(app.notice).to_contain_text("No tag is confident enough.")
    assert axe(app.page) == []


def test_the_slider_holds_tags_back_and_can_be_reset(app, either_way):
    own = app.page.locator("#threshold-value").text_content()
    app.use(app.button("Monthly totals"))
    expect(app.rows).to_have_count(6)
    app.slider.press("Home")
    expect(app.notice).to_contain_text("5 suggested")
    expect(app.rows.last).to_contain_text("no room")
    place = app.slider.bounding_box()
    app.slider.press("End") if app.by_keyboard else app.slider.click(position={"x": place["width"] - 5, "y": 12})
    expect(app.page.locator(".tag:not(.held-back)")).to_have_count(0)
    assert app.slider.bounding_box() == place
    app.use(app.button(f"Reset to {own}"))
    expect(app.page.locator("#threshold-value")).to_have_text(own)
    expect(app.slider).to_be_focused()


def test_rounding_never_puts_a_tag_on_the_wrong_side_of_the_threshold(app):
    app.answer_with(sure=1, above=0.4204, equal=0.42, hair=0.41999, below=0.416, far=0.3)
    app.title.fill("Anything")
    app.slider.fill("0.42")
    expect(app.rows.locator(".confidence")).to_have_text(["99%", "42%", "42%", "41.9%", "41.6%", "30%"])
    expect(app.rows.locator(".state")).to_have_text([""] * 3 + ["held back"] * 3)
    app.slider.fill("1")
    expect(app.rows.first.locator(".confidence")).to_have_text("100%")


def test_any_suggestion_can_be_explained(app, either_way):
    about = {"questions": 2_200_000, "url": "https://example.com/tagged/second", "description": "<b>Two</b>"}
    app.answer_with(explained("first", one=0.5), explained("second", two=0.5) | about)
    app.title.fill("One and two")
    app.use(app.button("Why second?"))
    expect(app.page.locator("#title-marks mark")).to_have_text(["two"])
    expect(app.page.locator("#why")).to_contain_text("<b>Two</b>")
    expect(app.page.get_by_role("link", name="2.2M questions")).to_have_attribute("href", about["url"])
    expect(app.picks).to_have_count(0)


def test_markup_and_astral_characters_stay_text_and_shift_no_highlight(app):
    app.title.fill(f"🐼 <i>{PANDAS}</i>")
    app.page.get_by_label("Format").select_option("text")
    app.body.fill(MARKUP)
    app.button("Why pandas?").click()
    expect(app.page.locator("#body-marks mark", has_text=re.compile("^[Pp]andas$"))).to_have_text(["Pandas", "pandas"])
    expect(app.page.locator("#title-marks mark", has_text="pandas")).to_have_count(1)
    assert app.page.locator("#body-marks").text_content() == MARKUP
    expect(app.page.locator("main :is(img, b, i)")).to_have_count(0)


def test_highlights_see_through_markdown_emphasis(app):
    app.answer_with(explained("any", **{"dataframe": 0.5, "Spring Boot": 0.4, "read_csv": 0.3}))
    app.body.fill(r"data**frame**, _dataframe_, **Spring** Boot, Spring _Boot_ and read\_csv, but not my_dataframe")
    expected = ["data**frame", "dataframe", "Spring** Boot", "Spring _Boot", r"read\_csv"]
    expect(app.page.locator("#body-marks mark")).to_have_text(expected)


def test_highlights_are_scrolled_into_view_but_never_away_from_the_caret(app, either_way):
    app.answer_with(explained("first", top=0.5), explained("second", middle=0.5, top=0.1))
    marks = app.page.locator("#body-marks mark")
    app.body.fill(f"top {FILLER} middle {FILLER}")
    app.body.press_sequentially("end")
    expect(marks).to_have_text(["top"])
    expect(marks).not_to_be_in_viewport()
    app.use(app.button("Why second?"))
    expect(marks.filter(has_text="middle")).to_be_in_viewport()
    app.use(app.button("top +0.10"))
    expect(marks.filter(has_text="top")).to_be_in_viewport()


def test_highlights_lie_under_the_text_of_a_long_draft(app):
    app.body.fill(f"{PANDAS} 🐼\t{'long' * 60} " * 30 + "\n\n")
    app.button("Why pandas?").click()
    app.body.press("Control+End")
    app.body.press_sequentially("\n\npandas")
    expect(app.page.locator("#body-marks mark").last).to_be_in_viewport()
    assert app.body.bounding_box() == app.page.locator("#body-marks").bounding_box()
    assert app.body.evaluate("field => field.scrollHeight - field.clientHeight") == 0
    assert app.page.locator("#draft").bounding_box()["height"] < 1000


@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 1200), ("light", 320), ("dark", 390)])
def test_every_look_is_accessible_and_fits(app, axe, scheme, width):
    page = app.page
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 800})
    app.title.fill("My own draft")
    app.button("Monthly totals").click()
    with page.expect_response("**/"):
        app.suggestion("python").click()
    app.button("Why pandas?").click()
    if os.environ.get("UPDATE_SCREENSHOTS") and (scheme, width) == ("light", 1200):
        page.mouse.move(0, 0)
        page.screenshot(path=ROOT / "docs/images/try-it.png", full_page=True)
    app.tag_field.fill(f"js {'w' * 60} data")
    expect(app.button("Use javascript")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    expect(page.get_by_role("listbox")).to_be_visible()
    app.tag_field.press("ArrowDown")
    assert axe(page, ".picks") == []
    app.tag_field.press("Escape")
    assert axe(page) == []
