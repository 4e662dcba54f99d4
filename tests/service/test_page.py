from urllib.parse import urljoin

import pytest
import requests
from bs4 import BeautifulSoup

from tagwise.service.page import respond


def test_everything_that_the_page_names_is_served_by_the_function(function_url):
    page = BeautifulSoup(requests.get(function_url).text, "html.parser")
    addresses = {element.get("src") or element["href"] for element in page.select("[src], [href]")}
    assert "page/main.js" in addresses
    for address in addresses:
        assert "//" not in address
        assert requests.get(urljoin(function_url, address)).status_code == 200


def test_the_policy_allows_nothing_inline_or_from_elsewhere():
    policy = dict(rule.split(" ", 1) for rule in respond("/").headers["Content-Security-Policy"].split("; "))
    assert policy.pop("require-trusted-types-for") == "'script'"
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}


@pytest.mark.parametrize("path", ["/page/", "/page/__init__.py", "/page/../function.py", "/main.js"])
def test_other_paths_are_not_the_pages(path):
    assert respond(path) is None
