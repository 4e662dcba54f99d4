"""The commands, and Beam, give the reference drafts their expected tags."""

import json
from functools import cache
from importlib.util import find_spec

import pytest
from typer.testing import CliRunner

from tagwise import Tagger
from tagwise.cli.app import app
from tests.reference import DRAFTS, assert_matches
from tests.support import require, tagwise

OPTIONS = ["--threshold", "0", "--limit", "5"]


def test_suggest(monkeypatch):
    monkeypatch.setattr("tagwise.tagger.Tagger", cache(Tagger))  # Loading the model for each draft would be slow.

    def reply(draft):
        chosen = [f"--tag={tag}" for tag in draft.get("tags", [])]
        arguments = ["suggest", "--json", f"--title={draft['title']}", f"--format={draft['format']}", *chosen, *OPTIONS]
        return json.loads(CliRunner().invoke(app, arguments, input=draft["body"], catch_exceptions=False).stdout)

    assert_matches([reply(draft) for draft in DRAFTS])


@pytest.mark.parametrize("runner", [[], ["--runner", "DirectRunner"]], ids=["here", "on Beam"])
def test_tag(tmp_path, runner):
    require(not runner or find_spec("apache_beam"), "Apache Beam")
    export, out = tmp_path / "drafts.jsonl", tmp_path / "out.jsonl"
    rows = ({"id": number, "tags": [], **draft, "body_format": draft["format"]} for number, draft in enumerate(DRAFTS))
    export.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    result = tagwise("tag", export, "--out", out, "--missing", *OPTIONS, *runner)
    assert result.returncode == 0, result.stderr
    suggested = {row["id"]: row["suggested"] for row in map(json.loads, out.read_text().splitlines())}
    assert_matches([{"tags": suggested.get(number, [])} for number in range(len(DRAFTS))])  # No text gives no row.
