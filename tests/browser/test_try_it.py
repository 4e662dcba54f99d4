import os
import re

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, serving

PANDAS = "How do I sum a column of a pandas dataframe?"
MARKUP = '😀𝒳 <img src=x onerror="alert(1)"> </textarea><b>Pandas</b> &amp; 🐼pandas🐼 but not 𝒳pandas or pandas_x'  # noqa: RUF001


@pytest.fixture
def page(page, function_url):
    """The page, loaded. It must not throw, break its security policy or ask any other host."""
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    page.goto(function_url)
    expect(page.locator("#model")).to_contain_text("Model")
    yield page
    assert faults == []


def title(page):
    return page.get_by_label("Title")


def tag(page, name):
    return page.get_by_role("radio", name=re.compile(rf"^{re.escape(name)} "))


def test_it_opens_empty_at_the_models_threshold(page, model):
    expect(page.get_by_text("Tags appear here")).to_be_visible()
    assert float(page.get_by_role("slider").input_value()) == pytest.approx(model.manifest.threshold, abs=0.005)


def test_tags_follow_the_draft(page):
    title(page).press_sequentially(PANDAS)
    expect(tag(page, "pandas")).to_be_visible()
    title(page).fill("")
    expect(page.get_by_role("radio")).to_have_count(0)


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ("Monthly totals", "pandas"),
        ("Endless re-render", "reactjs"),
        ("Borrowed twice", "rust"),
        ("Lost commits", "git"),
        ("Refused connection", "postgresql"),
    ],
)
def test_examples_get_their_tags(page, example, expected):
    page.get_by_role("button", name=example).click()
    tag(page, expected).check()
    expect(page.locator("#draft mark").first).to_be_attached()


def test_the_slider_holds_tags_back(page):
    page.get_by_role("button", name="Monthly totals").click()
    page.get_by_role("slider").press("Home")
    expect(page.get_by_role("status")).to_have_text("5 suggested")
    page.get_by_role("slider").press("End")
    expect(page.get_by_role("status")).to_have_text("None suggested")
    expect(page.locator(".tag:not(.held-back)")).to_have_count(0)


def test_markup_and_astral_characters_stay_text_and_shift_no_highlight(page):
    title(page).fill(f"🐼 <i>{PANDAS}</i>")
    page.get_by_label("Format").select_option("text")
    page.get_by_role("textbox", name="Body").fill(MARKUP)
    tag(page, "pandas").check()
    expect(page.locator("#body-marks mark", has_text="pandas")).to_have_text(["Pandas", "pandas"])
    expect(page.locator("#title-marks mark", has_text="pandas")).to_have_count(1)
    assert page.locator("#body-marks").text_content() == MARKUP
    expect(page.locator("main :is(img, b, i)")).to_have_count(0)


def test_highlights_lie_under_the_text_of_a_long_draft(page):
    body = page.get_by_role("textbox", name="Body")
    body.fill(f"{PANDAS} 🐼\t{'long' * 60} " * 30 + "\n\n")
    body.press_sequentially("\n\npandas")
    expect(page.locator("#body-marks mark").last).to_be_in_viewport()
    assert body.bounding_box() == page.locator("#body-marks").bounding_box()
    assert body.evaluate("field => field.scrollHeight - field.clientHeight") == 0
    assert page.locator("#draft").bounding_box()["height"] < 1000


def test_the_keyboard_alone_picks_the_tag_to_explain(page):
    title(page).fill(PANDAS)
    expect(page.get_by_role("radio").first).to_be_checked()
    for key in ("Enter", "Tab", "ArrowDown"):
        page.keyboard.press(key)
    second = page.get_by_role("radio").nth(1)
    expect(second).to_be_focused()
    expect(page.get_by_role("heading", name=f"Why {second.get_attribute('value')}?")).to_be_visible()


def test_a_late_reply_never_replaces_a_newer_one(page):
    held = []
    page.route("**/", lambda route: held.append(route), times=1)
    with page.expect_request("**/"):
        title(page).fill(PANDAS)
    with page.expect_event("requestfailed"):
        title(page).fill("How do I undo a git rebase?")
    expect(tag(page, "git")).to_be_visible()
    expect(page.locator("#problem")).to_be_empty()


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (lambda route: route.abort(), "Can't reach Tagwise"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad gateway</h1>"), "error 502"),
    ],
)
def test_a_failure_is_explained_and_passes(page, failure, message):
    page.route("**/", failure, times=1)
    title(page).fill(PANDAS)
    expect(page.locator("#problem")).to_contain_text(message)
    title(page).press("Space")
    expect(tag(page, "pandas")).to_be_visible()
    expect(page.locator("#problem")).to_be_empty()


def test_it_asks_for_the_api_key(page, axe):
    key = page.get_by_label("API key")
    expect(key).to_be_hidden()
    with serving(env={"TAGWISE_API_KEY": "open-sesame"}) as url:
        page.goto(url)
        expect(key).to_be_focused()
        assert axe(page) == []
        title(page).fill(PANDAS)
        key.fill("wrong")
        key.press("Enter")
        expect(page.get_by_text("refused the API key")).to_be_visible()
        key.fill("open-sesame")
        key.press("Enter")
        expect(tag(page, "pandas")).to_be_visible()
        expect(key).to_be_hidden()
        assert page.url == f"{url}/" and page.evaluate("localStorage.length + sessionStorage.length") == 0


@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 1200), ("light", 320)])
def test_every_look_is_accessible_and_fits(page, axe, scheme, width):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 800})
    page.get_by_role("button", name="Monthly totals").click()
    tag(page, "pandas").check()
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    if os.environ.get("UPDATE_SCREENSHOTS") and (scheme, width) == ("light", 1200):
        page.screenshot(path=ROOT / "docs/images/try-it.png", full_page=True)
