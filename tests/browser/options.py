"""The options page in Chromium, as tests see it."""

from playwright.sync_api import expect


class Options:
    def __init__(self, extension):
        self.page = extension.open_own("options")
        self.status = self.page.get_by_role("status")
        self.home = self.site("stackoverflow.com")
        expect(self.home).to_be_visible()

    def site(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def add(self, address):
        self.page.get_by_label("Another site").fill(address)
        self.click("Add site")

    def click(self, name):
        self.page.get_by_role("button", name=name).click()

    def save(self):
        self.click("Save")
        expect(self.status).to_contain_text("Saved.")


def result_of(section):
    return section.locator(".status")
