import random
from collections import Counter
from dataclasses import replace

import pytest

from tagwise.corpus.prepare.example import Example
from tagwise.corpus.read import read_questions
from tagwise.corpus.tags import TagTables, read_tag_tables
from tagwise.model.renames import current_names
from tagwise.tag_names.retired import find_retired
from tagwise.text import Document
from tests.support import REFERENCE, needs_reference

OLD, NEW = 2018, 2026


def asked(count, year, title, *tags, source=None):
    return [Example(0, Document(title), tags, None, f"{year}-06-01", True, source)] * count


BACKGROUND = asked(1000, OLD, "How do I sort?", "python") + asked(1000, NEW, "How do I sort?", "python")
COUNTS = {f"topic{number}": 50 + number for number in range(100)} | {"python": 9000}


def successors(questions=(), **tables):
    return {row.name: row.successor for row in find_retired([*BACKGROUND, *questions], TagTables(**tables))}


def test_a_name_that_titles_go_on_spelling_is_retired():
    questions = asked(40, OLD, "Calling a gadget", "gadget") + asked(20, NEW, "My Gadget fails", "python")
    assert successors(questions) == {"gadget": None}


def test_the_words_of_a_name_may_come_apart_or_from_other_tags():
    questions = asked(40, OLD, "Layout", "python", "python-layout") + asked(20, NEW, "A layout", "python")
    assert successors(questions) == {"python-layout": None}


def test_a_technology_that_went_quiet_stays():
    questions = asked(400, OLD, "Calling a gadget", "python", "gadget") + asked(2, NEW, "Leaving gadget", "python")
    assert successors(questions) == {}


def test_a_tag_that_only_became_rarer_stays():
    old = asked(40, OLD, "Gadget", "gadget")
    assert successors(old + asked(36, NEW, "Gadget", "python") + asked(4, NEW, "Gadget", "gadget")) == {}


def test_one_stray_use_does_not_revive_a_name():
    old = asked(40, OLD, "Gadget", "gadget")
    assert successors(old + asked(60, NEW, "Gadget", "python") + asked(1, NEW, "Gadget", "gadget")) == {"gadget": None}


def test_a_name_retired_within_the_recent_years_is_found():
    questions = asked(40, OLD, "Gadget", "gadget") + asked(40, 2024, "Gadget", "gadget")
    assert successors(questions + asked(20, NEW, "Gadget", "gadget-kit")) == {"gadget": "gadget-kit"}


def test_a_tag_that_was_split_has_no_successor():
    new = asked(14, NEW, "Gadget", "gadget-next") + asked(6, NEW, "Gadget", "gadget-classic")
    assert successors(asked(40, OLD, "Gadget", "gadget") + new) == {"gadget": None}


def test_a_companion_that_was_always_there_is_no_successor():
    questions = asked(40, OLD, "Gadget", "gadget", "gadget-kit") + asked(20, NEW, "Gadget", "gadget-kit")
    assert successors(questions) == {"gadget": None}


def test_a_new_spelling_takes_over():
    assert successors(asked(40, OLD, "Why?", "xsql") + asked(3, NEW, "Why?", "x-sql")) == {"xsql": "x-sql"}


def test_a_reversed_synonym_takes_over():
    questions = asked(40, OLD, "Why?", "toy3d") + asked(60, NEW, "Why?", "toy-engine")
    assert successors(questions, synonyms={"toy-engine": "toy3d"}) == {"toy3d": "toy-engine"}


def test_a_synonym_newer_than_the_questions_is_not_reversed():
    questions = asked(60, OLD, "Why?", "toy5") + asked(3, OLD, "Why?", "toy") + asked(5, NEW, "Why?", "toy5")
    assert successors(questions, synonyms={"toy5": "toy"}) == {"toy5": "toy"}


@pytest.mark.parametrize("order", [1, -1])
def test_a_name_that_the_later_count_lacks_is_retired(order):
    earlier = COUNTS | {"gvd": 2000, "junk": 900, "tiny": 60}
    later = {name: count + 5 for name, count in COUNTS.items()} | {"gadget-virtual-device": 2100, "unrelated": 950}
    assert successors(counts=[earlier, later][::order]) == {"gvd": "gadget-virtual-device", "junk": None}


def test_an_incomplete_count_retires_nothing():
    later = {name: count + 5 for name, count in COUNTS.items() if name < "topic7"}
    assert successors(counts=[COUNTS, later]) == {}


def test_an_old_name_that_no_count_lists_is_retired_unless_a_new_export_has_it():
    listed = [question for name in COUNTS for question in asked(3, OLD, "Why?", name)]
    renamed = asked(5, OLD, "Why?", "renamed-to", source="late") + asked(1, NEW, "Why?", "python", source="late")
    unlisted = asked(5, OLD, "Why?", "homework") + asked(5, NEW, "Why?", "brand-new") + renamed
    assert successors(listed + unlisted, counts=[COUNTS | {"rarest": 1}]) == {"homework": None}


def test_a_small_or_undated_corpus_gives_nothing():
    questions = asked(40, OLD, "Gadget", "gadget") + asked(40, NEW, "Gadget", "python")
    assert find_retired([], TagTables()) == []
    assert find_retired(questions, TagTables()) == []
    assert find_retired([replace(each, created=None) for each in BACKGROUND + questions], TagTables()) == []


def test_steady_use_gives_nothing():
    generator, names = random.Random(0), [f"tool{number}" for number in range(300)]
    questions = []
    for name in generator.choices(names, [1 / rank for rank in range(1, 301)], k=20_000):
        tag = name if generator.random() < 0.5 else "python"
        questions += asked(1, generator.randint(OLD, NEW), f"Using {name}", tag)
    assert successors(questions) == {}


@needs_reference
def test_the_reference_data_gives_todays_names():
    files = [REFERENCE / "questions" / f"{name}.jsonl.gz" for name in ("train", "titles")]
    examples = (  # Bodies play no part, and parsing them would take a minute.
        Example(0, Document(each.title), each.tags, each.id, each.created, each.broad, each.source)
        for each in read_questions(files, Counter())
    )
    tag_files = [path for path in sorted((REFERENCE / "tags").iterdir()) if "tag-sets" not in path.name]
    tables = read_tag_tables(tag_files)
    retired = find_retired(examples, tables)
    today = current_names(tables.synonyms, retired)

    expected = {
        "api": None,
        "selenium": "selenium-webdriver",
        "excel-vba": None,
        "html5": "html",
        "css3": "css",
        "tsql": "t-sql",
        "unity3d": "unity-game-engine",
        "itertools": "python-itertools",
        "activemq": None,
    }
    assert expected.items() <= {row.name: row.successor for row in retired}.items()
    assert today["unity"] == "unity-game-engine"
    quiet = {"angularjs", "angular7", "flash", "protractor", "silverlight", "uitableview", "xamarin.forms", "jetpack"}
    new = {"python-polars", "supabase", "langchain", "t-sql", "unity-game-engine", "oracle-database"}
    assert not today.keys() & (quiet | new)
