"""The built-in model reads a short draft as a person would. These drafts were never trained on."""

import csv

import pytest

from tests.support import REFERENCE, needs_reference


def shown(tagger, title, body=""):
    return {tag.name for tag in tagger.suggest(title, body)}


@pytest.mark.parametrize(
    ("label", "tag"), [("go", "go"), ("rs", "rust"), ("cpp", "c++"), ("lua", "lua"), ("py", "python")]
)
def test_a_declared_language_is_suggested(tagger, label, tag):
    assert tag in shown(tagger, "This call never returns", f"It hangs here:\n\n```{label}\nwait(job)\n```")


@pytest.mark.parametrize(
    ("code", "tag"),
    [
        ("rows, err := db.Query(q)\nif err != nil {\n\treturn nil, err\n}\ndefer rows.Close()", "go"),
        (
            'impl Shop {\n    pub fn stock(&self) -> Option<u32> {\n        self.items.get("a").copied()\n    }\n}',
            "rust",
        ),
        ('fun greet(name: String?) {\n    val shown = name ?: "you"\n    println("Hi $shown")\n}', "kotlin"),
        ('books.each do |book|\n  puts "#{book.title}" unless book.nil?\nend', "ruby"),
    ],
)
def test_unlabelled_code_tells_its_language(tagger, code, tag):
    assert tagger.suggest("Is this the right approach?", f"```\n{code}\n```")[0].name == tag


@pytest.mark.parametrize(
    ("title", "body", "right", "wrong"),
    [
        ("Detect rust on metal parts with OpenCV", "The rust is brown, and so is the floor.", "opencv", "rust"),
        ("Where should this go in a Django project?", "I have a helper that two apps use.", "django", "go"),
        ("Format a date in Kotlin", "My background is in PHP, so this is new to me.", "kotlin", "php"),
        ("Merge two dictionaries in Python", "In case it is relevant, my editor is Vim.", "python", "vim"),
        ("Speed up my SQL in PostgreSQL", "It scans the whole table.", "postgresql", "mysql"),
        ("Centre a div with CSS", "Screenshot: https://www.instagram.com/p/abc", "css", "instagram"),
    ],
)
def test_a_word_is_not_always_a_tag(tagger, title, body, right, wrong):
    assert shown(tagger, title, body) & {right, wrong} == {right}


@pytest.mark.parametrize(
    ("title", "tag"),
    [
        ("Erase from a map in C ++", "c++"),
        ("Django4 admin shows no models", "django"),
        ("Sort an array in Javascirpt", "javascript"),
        ("Parse a date in c sharp", "c#"),
        ("Draw a Bézier spline", "bezier"),
        ("Dockerでコンテナが起動しない", "docker"),
        ("如何在Kubernetes中重启服务", "kubernetes"),
        ("Kuber\u00adnetes pod restarts", "kubernetes"),
        ("Lint one folder with Ruff", "ruff"),
        ("Ollama ignores my system prompt", "ollama"),
    ],
)
def test_a_name_is_found_as_it_is_typed(tagger, title, tag):
    assert tag in shown(tagger, title)


@needs_reference
def test_it_knows_every_live_tag_and_no_synonym(model):
    with (REFERENCE / "tags" / "names-2026.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert {row["tag"] for row in rows if (row["tag"] in model.tags.ids) == bool(row["synonym_of"])} == set()
