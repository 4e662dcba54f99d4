import os
import shutil
from urllib.parse import unquote

import pytest

from tagwise import Tagger
from tagwise.corpus.fetch.api import StackExchange
from tagwise.corpus.fetch.connection import Connection
from tagwise.errors import TagwiseError
from tagwise.model.renames import RetiredTag, current_names
from tagwise.model.storage.retired import RETIRED_FILE, read_retired
from tagwise.tag_names.refresh import SiteNames, fetch_names, refreshed
from tagwise.tag_names.table import found_in_training, write_retired
from tests.corpus.services import FakeApi, running
from tests.garden import TOPICS
from tests.support import tagwise

TAGS = [f"topic{number:03}" for number in range(250)] + ["xml", "z#", "z++"]


class Site(FakeApi):
    def __init__(self, tags, synonyms=(), unlisted=()):
        listed = [{"name": name, "count": 9} for name in sorted(set(tags) - set(unlisted))]
        pairs = [{"from_tag": old, "to_tag": new, "creation_date": 1} for old, new in dict(synonyms).items()]
        super().__init__(tags=listed, synonyms=pairs)
        self.names = set(tags)

    def answer(self, path, query):
        if not path.endswith("/info"):
            return super().answer(path, query)
        asked = list(map(unquote, path.split("/")[-2].split(";")))
        assert len(asked) <= 20
        return 200, {"items": [{"name": name, "count": 9} for name in asked if name in self.names], "has_more": False}


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    monkeypatch.setattr("tagwise.corpus.fetch.connection.sleep", lambda seconds: None)

    def fetch(site, wanted=TAGS):
        with running(site) as url:
            return fetch_names(StackExchange(Connection("stackoverflow", url=f"{url}/2.3")), wanted, tmp_path)

    return fetch


@pytest.fixture
def folder(small_model, tmp_path):
    return shutil.copytree(small_model, tmp_path / "model")


def successors(rows, tags, live, synonyms=()):
    table = refreshed([RetiredTag(*row) for row in rows.items()], tags, SiteNames(set(live), dict(synonyms)))
    return current_names({}, table)


def test_names_that_the_site_no_longer_has_are_added():
    table = successors({}, ["kept", "gone", "merged", "xsql"], ["kept", "x-sql"], {"merged": "kept"})
    assert table == {"gone": None, "merged": "kept", "xsql": "x-sql"}


def test_an_operators_rows_stay():
    rows = {"banned": None, "ours": "kept", "merged": "kept"}
    assert successors(rows, ["kept"], ["kept", "banned", "ours", "other"], {"merged": "other"}) == rows


def test_the_site_supplies_a_missing_successor_and_moves_a_stale_one():
    table = successors({"a": None, "b": "old"}, ["old"], ["new"], {"a": "new", "old": "new"})
    assert table == {"a": "new", "b": "new", "old": "new"}


def test_a_renaming_that_the_site_undid_is_undone():
    assert successors({"first": "second"}, ["second"], ["first"], {"second": "first"}) == {"second": "first"}


def test_a_name_that_training_retired_by_mistake_is_restored():
    assert refreshed([found_in_training("kept", None)], [], SiteNames({"kept"}, {})) == []


def test_a_list_with_gaps_or_cut_short_loses_no_live_tag(fetch):
    site = Site(TAGS, unlisted=[*TAGS[100:125], "xml", "z#", "z++"])
    assert fetch(site, [*TAGS, "gone"]).live == set(TAGS)


def test_another_sites_list_is_refused(fetch, tmp_path):
    with pytest.raises(TagwiseError, match="lacks 253 of the model's 253 tags"):
        fetch(Site(["hops"]))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("days_later", "requests"), [(1, 2), (30, 4)])
def test_a_spent_quota_is_an_error_and_a_recent_download_resumes(fetch, tmp_path, days_later, requests):
    site = Site(TAGS, {"js": "xml"})
    site.quota = 2
    with pytest.raises(TagwiseError, match="quota"):
        fetch(site)
    for file in tmp_path.iterdir():
        os.utime(file, (0, file.stat().st_mtime - days_later * 24 * 3600))
    site.quota, site.requests = 300, []
    assert fetch(site) == SiteNames(set(TAGS), {"js": "xml"})
    assert len(site.requests) == requests
    assert not list(tmp_path.iterdir())


def test_the_command_shows_the_table_as_text(folder):
    write_retired([RetiredTag("tsql", "t-sql", "[bold] :smile:")], folder / RETIRED_FILE)
    lines = tagwise("retire", "--model", folder).stdout.splitlines()
    assert lines[1].split() == ["tsql", "t-sql", "[bold]", ":smile:"]


def test_a_refresh_changes_what_the_model_suggests(folder, tmp_path):
    def suggested():
        return {tag.name for tag in Tagger(folder).suggest("Compost heap for roses", threshold=0)}

    assert {"roses", "compost"} <= suggested()
    site = Site(TOPICS.keys() - {"roses", "compost"} | {"rose-bushes"}, {"roses": "rose-bushes"})
    with running(site) as url:
        command = ["retire", "--refresh", "--model", folder, "--url", f"{url}/2.3", "--downloads", tmp_path / "lists"]
        site.quota = 1
        failed = tagwise(*command)
        assert "quota" in failed.stderr and failed.returncode == 1
        assert read_retired(folder / RETIRED_FILE) == []
        site.quota = 300
        assert "2 new or changed" in tagwise(*command).stdout
    assert suggested() & {"roses", "compost", "rose-bushes"} == {"rose-bushes"}
