"""The model inside the extension, with no server and no network."""

import pytest
from playwright.sync_api import expect

from tests.browser.extension import PANDAS_TITLE, until

pytestmark = pytest.mark.firefox
START_MS = 60_000


def test_draft_gets_tags_and_a_click_adds_one(built_extension):
    form = built_extension.open()
    form.write("I call `df.groupby('city')` and want one total for each.")
    form.title.fill(PANDAS_TITLE)
    expect(form.offer("pandas")).to_be_visible(timeout=START_MS)
    assert built_extension.has_engine()
    form.offer("pandas").click()
    form.expect_chosen("pandas")
    built_extension.add_site("superuser.com")
    form = built_extension.open(url="https://superuser.com/questions/ask")
    form.title.fill(PANDAS_TITLE)
    expect(form.offer("pandas")).to_be_visible()
    built_extension.stop_worker()
    until(form.page, lambda: not built_extension.has_engine())
    form.title.fill("Sort a Java list")
    expect(form.offer("java")).to_be_visible()
    built_extension.command(form)
