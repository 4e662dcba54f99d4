from collections import Counter

import pytest

from tagwise.corpus.prepare.example import Example
from tagwise.corpus.read import read_questions
from tagwise.corpus.tags import TagTables, read_tag_tables
from tagwise.errors import TagwiseError
from tagwise.model.renames import RetiredTag, current_names
from tagwise.model.storage.retired import RETIRED_FILE
from tagwise.tag_names.retired import find_retired
from tagwise.tag_names.table import found_in_training, with_own_rows, write_retired
from tagwise.text import Document
from tests.support import REFERENCE, needs_reference

OLD, NEW = 2018, 2026
COUNTS = {f"topic{number}": 3000 - 25 * number for number in range(100)}


def asked(count, year, *tags):
    return [Example(0, Document(), tags, None, f"{year}-06-01", True, None)] * count


def successors(questions=(), live=(), **tables):
    background = asked(1000, OLD, "python") + asked(1000, NEW, "python")
    rows = find_retired([*background, *questions], TagTables(live=["python", *live], **tables))
    return {row.name: row.successor for row in rows}


def test_without_a_list_nothing_is_retired():
    assert find_retired(asked(40, OLD, "gadget") + asked(40, NEW, "python"), TagTables(counts=[COUNTS])) == []


def test_a_name_is_retired_unless_it_is_live_or_a_synonym_or_asked_for():
    questions = asked(5, OLD, "gone", "quiet", "py", "ours")
    found = successors(questions, ["quiet"], synonyms={"py": "python", "hw": "homework"}, names=["ours"])
    assert found == {"gone": None, "homework": None}


def test_a_name_in_real_use_today_stays_but_a_stray_use_revives_none():
    assert successors(asked(1, NEW, "brand-new", "gone") + asked(90, OLD, "gone")) == {"gone": None}


def test_questions_older_than_the_list_keep_no_name_alive():
    assert successors(asked(30, NEW, "py", "gone"), synonyms={"py": "python"}) == {"gone": None}


def test_another_spelling_is_a_successor():
    found = successors(asked(1, OLD, "xsql", "shell-v3.0", "tool-1-1"), ["x-sql", "shell-3.0", "tool-11"])
    assert found == {"xsql": "x-sql", "shell-v3.0": "shell-3.0", "tool-1-1": None}


@pytest.mark.parametrize(
    ("name", "newcomers", "successor"),
    [
        ("gadget", ["gadget-kit", "unrelated"], "gadget-kit"),
        ("gvd", ["gadget-virtual-device"], "gadget-virtual-device"),
        ("gadget", ["gadget-next", "gadget-classic"], None),
        ("gk", ["gadget-kit"], None),
    ],
)
def test_a_longer_name_that_took_its_place_in_the_ranking_is_a_successor(name, newcomers, successor):
    assert successors(live=[*newcomers, *COUNTS], counts=[COUNTS | {name: 2900}]) == {name: successor}


def test_a_small_tag_or_an_old_companion_is_no_successor():
    assert successors(
        live=[*list(COUNTS)[:90], "gadget-kit", *list(COUNTS)[90:]], counts=[COUNTS | {"gadget": 2900}]
    ) == {"gadget": None}
    assert successors(live=["gadget-kit", *COUNTS], counts=[COUNTS | {"gadget": 2900, "gadget-kit": 2950}]) == {
        "gadget": None
    }


def test_the_table_stays_small_but_holds_every_name_that_was_trained():
    found = successors(asked(1, OLD, "rare"), counts=[{f"gone{number}": 50 + number for number in range(5000)}])
    assert len(found) == 1500 and {"rare", "gone4999"} <= found.keys()


def test_another_sites_list_is_refused():
    with pytest.raises(TagwiseError, match="lacks 33% of the tags"):
        successors(asked(1000, OLD, "hops"))


def test_training_again_keeps_the_users_rows_and_renews_the_rest(tmp_path):
    assert with_own_rows([], tmp_path / "new") == []
    edited = RetiredTag("edited", "mine", found_in_training("edited", None).reason)
    own = [RetiredTag("banned", None), edited]
    write_retired([found_in_training("stale", "x"), *own], tmp_path / RETIRED_FILE)
    found = [found_in_training(name, None) for name in ("edited", "mine", "fresh")]
    assert with_own_rows(found, tmp_path) == [*own, found_in_training("fresh", None)]


@needs_reference
def test_the_reference_data_gives_todays_names():
    examples = (
        Example(0, Document(), each.tags, each.id, each.created, each.broad, each.source)
        for each in read_questions([REFERENCE / "questions" / "titles.jsonl.gz"], Counter())
    )
    tables = read_tag_tables([path for path in sorted((REFERENCE / "tags").iterdir()) if path.suffix == ".csv"])
    today = current_names(tables.synonyms, find_retired(examples, tables))
    expected = {"api": None, "oracle": "oracle-database", "html5": "html", "unity3d": "unity-game-engine"}
    assert expected.items() <= today.items()
    assert today.keys().isdisjoint(tables.live)
    assert set(today.values()) <= {*tables.live, None}
