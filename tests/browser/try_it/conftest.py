import pytest

from tests.browser.try_it.view import TryIt


@pytest.fixture
def app(page, function_url):
    """The page, loaded. It must not throw, break its security policy or ask any other host."""
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    app = TryIt(page)
    app.open(function_url)
    yield app
    assert faults == []


@pytest.fixture(params=["mouse", "keyboard"])
def either_way(request, app):
    app.by_keyboard = request.param == "keyboard"
