"""Each failure is explained, and passes without any loss to the draft."""

import pytest
from playwright.sync_api import expect

from tests.browser.extension import PANDAS_TITLE
from tests.support import free_port, serving


def start_writing(extension):
    form = extension.open()
    form.write("My precious draft")
    form.title.fill(PANDAS_TITLE)
    return form


def expect_recovery(form):
    expect(form.offer("pandas")).to_be_visible()
    expect(form.panel).to_have_count(1)
    expect(form.title).to_have_value(PANDAS_TITLE)
    expect(form.body).to_have_text("My precious draft")


def test_server_down_says_how_to_start_it(extension):
    port = free_port()
    extension.configure(url=f"http://127.0.0.1:{port}")
    form = start_writing(extension)
    expect(form.notice.locator("code")).to_have_text(f"uv run tagwise serve --port {port}")
    with serving(port=port):
        form.page.evaluate("dispatchEvent(new Event('focus'))")  # Back from the terminal
        expect_recovery(form)


def test_wrong_key_leads_to_the_options(extension):
    with serving(env={"TAGWISE_API_KEY": "right"}) as url:
        extension.configure(url=url, apiKey="wrong")
        form = start_writing(extension)
        expect(form.notice).to_contain_text("refused the API key")
        with extension.context.expect_page() as opened:
            form.button("Open options").click()
        expect(opened.value.get_by_label("API key")).to_have_value("wrong")
        opened.value.get_by_label("API key").fill(" right ")
        opened.value.get_by_role("button", name="Save").click()
        expect_recovery(form)


def test_time_out(extension, relay):
    form = start_writing(extension)
    expect_recovery(form)
    gate = relay.hold_next()
    extension.configure(amount="more")
    expect(form.notice).to_contain_text("didn't answer within 10 seconds", timeout=40_000)
    gate.set()
    form.button("Try again").click()
    expect_recovery(form)


@pytest.mark.parametrize(
    "replies",
    [
        {"isn't a list of tags": (200, "<h1>Another program</h1>"), "busy or waking up": (503, "{}")},
        {"isn't a list of tags": (200, '{"tags": [null]}'), "answered with error 502": (502, "{}")},
        {"too long": (413, "{}"), "isn't a list of tags": (200, '{"tags": [{"name": "a b", "confidence": 0.5}]}')},
    ],
)
def test_bad_replies_pass_with_the_next_edit(extension, relay, replies):
    form = start_writing(extension)
    for message, (status, body) in replies.items():
        relay.forged = (status, body, {})
        form.title.fill(message)
        expect(form.notice).to_contain_text(message)
    relay.forged = None
    form.title.fill(PANDAS_TITLE)
    expect_recovery(form)


@pytest.mark.firefox
@pytest.mark.parametrize("in_mid_request", [False, True])
def test_stopped_worker_wakes(extension, relay, in_mid_request):
    form = extension.open()
    form.write("My precious draft")
    form.until(lambda: relay.replies)
    if in_mid_request:
        relay.hold_next()
        form.title.fill(PANDAS_TITLE)
        form.until(lambda: len(relay.drafts) == 2)
    extension.stop_worker()
    form.title.fill(PANDAS_TITLE)
    expect_recovery(form)


def test_reloaded_extension_takes_over_an_open_tab(extension):
    form = extension.open()
    form.write("My precious draft")
    expect(form.panel).to_be_visible()
    manager = extension.context.new_page()
    manager.goto("chrome://extensions")
    manager.evaluate("chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true })")

    form.panel.evaluate("panel => { panel.id = 'earlier' }")
    manager.evaluate("id => chrome.developerPrivate.reload(id)", extension.id)
    expect(form.page.locator("#earlier")).to_have_count(0)
    form.title.fill(PANDAS_TITLE)
    expect_recovery(form)

    manager.evaluate("id => chrome.management.setEnabled(id, false)", extension.id)
    form.title.fill("Written while it is disabled")
    expect(form.notice).to_contain_text("Tagwise was stopped")
    form.title.fill(PANDAS_TITLE)
    manager.evaluate("id => chrome.management.setEnabled(id, true)", extension.id)
    expect_recovery(form)
    form.offer("pandas").click()
    form.expect_chosen("pandas")
