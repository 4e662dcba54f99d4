"""What is read from each editor, and when it is sent."""

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tagwise.text import parse
from tests.browser.extension import PANDAS_TITLE

QUESTION = """My [query](https://example.com/private) is slow.

- first
- second

```
SELECT name FROM shops WHERE id < 10;

List<String> names;
```"""


def last_sent(form, relay, text):
    form.until(lambda: relay.drafts and text in relay.drafts[-1]["body"])
    return relay.drafts[-1]


@pytest.mark.firefox
def test_rich_text_is_sent_without_the_editors_widgets(extension, relay):
    form = extension.open()
    form.write(QUESTION)
    form.body.get_by_text("query").click()
    expect(form.body.locator(".s-popover").first).to_be_visible()
    draft = last_sent(form, relay, "SELECT")
    document = parse("", draft["body"], draft["format"])
    assert draft["format"] == "html"
    assert document.prose.split() == ["My", "query", "is", "slow.", "first", "second"]
    assert document.code == "SELECT name FROM shops WHERE id < 10;\n\nList<String> names;"
    assert "example.com" not in draft["body"]
    assert document.labels == ""


def test_a_code_block_s_chosen_language_is_sent(extension, relay):
    form = extension.open()
    form.write("It hangs:\n\n```kotlin\nawait(job)\n```")
    draft = last_sent(form, relay, "await")
    assert parse("", draft["body"], draft["format"])[1:] == ("It hangs:", "await(job)", "kotlin")


@pytest.mark.firefox
def test_switching_modes_follows_the_new_editor(extension, relay):
    form = extension.open()
    form.write("Some **bold** text")
    form.switch_to("markdown")
    assert last_sent(form, relay, "Some **bold** text")["format"] == "markdown"
    form.write("Some **bold** text more")
    last_sent(form, relay, "more")
    form.switch_to("rich")
    draft = last_sent(form, relay, "<strong>bold</strong>")
    assert (draft["format"], draft["body"]) == ("html", "<p>Some <strong>bold</strong> text more</p>")


def test_paste_and_undo_are_noticed(extension, relay):
    form = extension.open()
    form.title.fill("A title")
    form.body.focus()
    form.body.evaluate("""editor => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "pasted words");
        editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }""")
    last_sent(form, relay, "pasted words")
    form.body.press("Control+z")
    form.until(lambda: relay.drafts[-1]["body"] == "")


def test_textarea_is_declared_markdown(extension, relay):
    form = extension.open("classic", "space-typed")
    form.body.fill(QUESTION)
    draft = last_sent(form, relay, "SELECT")
    assert (draft["format"], draft["body"]) == ("markdown", QUESTION)


def test_wizard_sends_both_editors_even_in_different_modes(extension, relay):
    form = extension.open("wizard", "space-typed")
    form.write(QUESTION)
    form.page.evaluate("editors[1].enable()")
    form.write("I tried `EXPLAIN`.", editor=1)
    both_rich = last_sent(form, relay, "<code>EXPLAIN</code>")
    form.switch_to("markdown", editor=1)
    mixed = last_sent(form, relay, "`EXPLAIN`")
    for draft in both_rich, mixed:
        document = parse("", draft["body"], draft["format"])
        assert " ".join(document.prose.split()) == "My query is slow. first second I tried EXPLAIN."
        assert "id < 10;\n\nList<String>" in document.code


@pytest.mark.parametrize("place", ["editor", "posted question"])
def test_formulas_are_read_once_as_their_source(extension, relay, place):
    form = extension.open("formulas", "space-typed")
    if place == "posted question":
        form.page.get_by_text("Edit tags").click()
    else:
        form.page.get_by_text("Edit question").click()
    draft = last_sent(form, relay, "Why")
    text = " ".join(BeautifulSoup(draft["body"], "html.parser").get_text(" ").split())
    assert text == r"Why is $\alpha < x$ if $$\sum_i y$$ and $\beta$ or $γ$ but $z^2$?"  # noqa: RUF001


def test_unchanged_draft_is_not_sent_again(extension, relay):
    form = extension.open()
    form.write(QUESTION)
    last_sent(form, relay, "SELECT")
    form.body.get_by_text("query").click()
    form.outwait_pause()
    form.title.fill(" ")
    form.tag_input.fill("half")
    form.outwait_pause()
    assert len(relay.drafts) == 1


def test_a_burst_of_typing_is_one_request(extension, relay):
    form = extension.open()
    expect(form.panel).to_be_visible()
    form.title.evaluate("""async input => {
        for (const letter of "pandas") {
            input.value += letter;
            input.dispatchEvent(new Event("input", { bubbles: true }));
            await new Promise(resolve => setTimeout(resolve));
        }
    }""")
    form.until(lambda: relay.drafts)
    assert [draft["title"] for draft in relay.drafts] == ["pandas"]


def test_late_reply_never_replaces_a_newer_one(extension, relay):
    form = extension.open()
    gate = relay.hold_next()
    form.title.fill(PANDAS_TITLE)
    form.until(lambda: relay.drafts)
    form.title.fill("Center a div with CSS flexbox")
    expect(form.offer("css")).to_be_visible()
    gate.set()
    form.until(lambda: len(relay.replies) == 2)
    form.outwait_pause()
    expect(form.offer("css")).to_be_visible()
    expect(form.offer("pandas")).to_have_count(0)


def test_emptied_draft_clears_the_suggestions_without_a_request(extension, relay):
    form = extension.open()
    form.title.fill(PANDAS_TITLE)
    expect(form.offer("pandas")).to_be_visible()
    form.title.clear()
    expect(form.notice).to_have_text("Tags appear here as you write.")
    assert len(relay.drafts) == 1
