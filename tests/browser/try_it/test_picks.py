"""Picking, typing, removing and copying tags."""

import re

from playwright.sync_api import expect

from tests.browser.try_it.view import PANDAS


def test_a_picked_tag_informs_the_rest_and_can_be_removed(app, either_way):
    app.title.fill(PANDAS)
    with app.page.expect_request(lambda request: (request.post_data_json or {}).get("tags") == ["pandas"]):
        app.use(app.suggestion("pandas"))
    expect(app.picks).to_have_text(["pandas"])
    expect(app.suggestion("pandas")).to_have_count(0)
    expect(app.page.locator(".pick:focus")).to_have_count(1)
    app.use(app.button("Remove pandas"))
    expect(app.suggestion("pandas")).to_be_visible()
    expect(app.picks).to_have_count(0)
    expect(app.tag_field).to_be_focused()


def test_a_double_click_picks_one_tag(app):
    app.answer_with(one=0.9, two=0.8)
    app.title.fill("Anything")
    app.suggestion("one").dblclick()
    expect(app.picks).to_have_text(["one"])


def test_typing_completes_from_the_models_tags(app, either_way):
    app.tag_field.press_sequentially("javascr")
    option = app.page.get_by_role("option").filter(has_text="questions").first
    expect(option).to_have_text(re.compile(r"^javascript\d"))
    if app.by_keyboard:
        app.tag_field.press("ArrowDown")
        expect(option).to_have_attribute("aria-selected", "true")
        app.tag_field.press("Enter")
    else:
        option.click()
    expect(app.picks).to_have_text(["javascript"])
    expect(app.tag_field).to_have_value("")
    expect(app.tag_field).to_be_focused()
    expect(app.page.get_by_role("listbox")).to_be_hidden()


def test_separators_and_enter_take_a_name_as_typed_and_backspace_removes_it(app):
    app.tag_field.press_sequentially("C# c++,c# <b>;jav")
    expect(app.page.get_by_role("listbox")).to_be_visible()
    app.tag_field.press("Enter")
    expect(app.picks).to_have_text(["c#", "c++", "<b>", "jav"])
    app.tag_field.press("Backspace")
    expect(app.picks).to_have_text(["c#", "c++", "<b>"])


def test_a_sixth_tag_stays_in_the_field(app):
    app.title.fill(PANDAS)
    app.tag_field.fill("c r go css sql java ")
    expect(app.picks).to_have_count(5)
    expect(app.tag_field).to_have_value("java ")
    expect(app.page.locator("#picks-note")).to_contain_text("five tags at most")
    expect(app.notice).to_contain_text("That makes five tags.")
    expect(app.rows).to_have_count(0)


def test_picks_get_advice_that_can_be_taken(app, either_way):
    app.tag_field.fill("pandsa js homework ")
    advice = app.page.get_by_role("list", name="Advice").get_by_role("listitem")
    expect(advice).to_contain_text(["Did you mean pandas?", "js is a synonym of javascript", "homework is"])
    app.use(app.button("Use pandas"))
    expect(app.picks).to_have_text(["pandas", "js", "homework"])
    expect(advice).to_have_count(2)


def test_tags_are_copied_as_the_sites_field_takes_them_and_paste_back(app, either_way):
    app.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.tag_field.fill("c++, python-3.x sql")
    app.use(app.button("Copy tags"))
    expect(app.page.locator("#picks-note")).to_have_text("Copied c++ python-3.x sql")
    assert app.page.evaluate("navigator.clipboard.readText()") == "c++ python-3.x sql"
    for key in ("Backspace", "Backspace", "Backspace", "Control+V"):
        app.tag_field.press(key)
    expect(app.picks).to_have_text(["c++", "python-3.x", "sql"])


def test_without_a_clipboard_the_tags_are_selected(app):
    app.page.evaluate("delete Navigator.prototype.clipboard")  # As on plain HTTP.
    app.tag_field.fill("git bash ")
    app.button("Copy tags").click()
    assert app.page.evaluate("String(getSelection())") == "git bash"
