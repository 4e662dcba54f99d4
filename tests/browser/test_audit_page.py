from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tagwise.batch.audit.findings import COLUMNS
from tagwise.batch.audit.page import write_page
from tagwise.batch.run import Run

MARKUP = '<img src=x onerror="document.title=1"> ' + "long" * 60
FINDINGS = [
    dict(zip(COLUMNS, values, strict=True))
    for values in [
        (1, "Sort an array", "https://example.com/q/1", "js", "synonym", "javascript", 1, "Another name."),
        (None, "Sort an array", None, "homework", "retired", None, 1, "No longer used."),
        ("T-3", MARKUP, 'https://example.com/"q', "<b>", "wrong", None, 0.9, MARKUP),
        (4, "Sum each group", "https://example.com/q/4", "pandas", "missing", None, 0.8, "The text says “df”."),
    ]
]


@pytest.fixture
def show(page, tmp_path):
    def show(findings):
        write_page(findings, tmp_path / "audit.html", Run([Path("export.csv")], totals=Counter(questions=1)))
        page.goto((tmp_path / "audit.html").as_uri())

    return show


@pytest.mark.parametrize(("scheme", "width"), [("light", 1100), ("dark", 360)])
def test_it_is_accessible_fits_and_shows_text_as_text(page, show, axe, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    show(FINDINGS)
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    expect(page.get_by_role("link", name=MARKUP)).to_have_attribute("href", 'https://example.com/"q')
    expect(page.locator("img, b")).to_have_count(0)


def test_a_kind_can_be_hidden_by_keyboard(page, show):
    show(FINDINGS)
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.get_by_role("listitem")).to_contain_text(["Synonym", "Retired", "Missing"])
    expect(page.get_by_role("listitem")).to_have_count(3)


def test_no_findings_and_too_many_are_both_said(page, show, monkeypatch):
    show([])
    expect(page.get_by_role("main")).to_contain_text("No findings in 1 question of export.csv.")
    monkeypatch.setattr("tagwise.batch.audit.page.MOST_OF_A_KIND", 2)
    show(FINDINGS * 3)
    expect(page.get_by_role("listitem")).to_have_count(8)
    expect(page.get_by_role("main")).to_contain_text("the surest 2 of each kind")
