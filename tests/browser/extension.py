"""The real extension in Chromium, on imitation pages served at Stack Overflow's URLs."""

from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from tests.browser.chromium import npm_file
from tests.browser.form import Form

SITE = Path(__file__).with_name("site")
PATHS = {"edit": "/posts/123/edit", "question": "/questions/123/borrow-checker"}
PANDAS_TITLE = "Sum a column of a pandas DataFrame for each group"


class Extension:
    def __init__(self, context):
        self.context = context
        worker = context.service_workers[0] if context.service_workers else context.wait_for_event("serviceworker")
        self.id = urlsplit(worker.url).netloc
        self.origin = f"chrome-extension://{self.id}"
        self.errors = []
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.route("https://*/npm/**", lambda route: route.fulfill(path=npm_file(_below(route))))
        context.route("https://*/site/*", lambda route: route.fulfill(path=SITE / _below(route)))
        self._control = None

    def evaluate(self, script, argument=None):
        """Runs a script with the extension's own rights."""
        if not self._control or self._control.is_closed():
            self._control = self.context.new_page()
            self._control.goto(f"{self.origin}/manifest.json")
        return self._control.evaluate(script, argument)

    def configure(self, site="stackoverflow.com", **fields):
        """Saves settings. A `url` makes the site's source a function."""
        settings = {name: fields.pop(name) for name in ("enabled", "amount", "blockedTags") if name in fields}
        settings["sites"] = {site: ({"kind": "function"} if "url" in fields else {}) | fields}
        self.evaluate("async changes => (await import('/settings.js')).saveSettings(changes)", settings)

    def open(self, form="current", widget="row-clicked", chosen="", url=None):
        page = self.context.new_page()
        url = url or f"https://stackoverflow.com{PATHS.get(form, '/questions/ask')}"
        html = _render("shell", widget=widget, content=_render(form, chosen=chosen))
        page.route(url, lambda route: route.fulfill(body=html, content_type="text/html"))
        page.goto(url)
        return Form(page, page.locator("main"))

    def open_own(self, name, over=None):
        """The options page or the popup. A popup reads the active tab, which `over` then is."""
        page = self.context.new_page()
        if over:
            over.page.bring_to_front()
        page.goto(f"{self.origin}/pages/{name}.html")
        return page

    def command(self, form):
        """The keyboard shortcut. Keys that a test presses go to the page, past the browser's own commands."""
        form.page.bring_to_front()
        self.evaluate("""async () => {
            const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
            await chrome.tabs.sendMessage(tab.id, { type: "add-first" });
        }""")

    def close_pages(self):
        for page in self.context.pages[1:]:  # Chromium exits with its last tab.
            if page is not self._control:
                page.close()


def _render(name, **values):
    template = Template((SITE / f"{name}.html").read_text(encoding="utf-8"))
    parts = {part: _render(part, **values) for part in template.get_identifiers() if part not in values}
    return template.substitute(values | parts)


def _below(route):
    return urlsplit(route.request.url).path.split("/", 2)[2]
