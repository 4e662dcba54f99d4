"""`format_1/` is a gardening model as release 0.1.0 wrote it, and `format_1.jsonl` holds that release's answers."""

from pathlib import Path

import pytest

from tagwise import Tagger
from tests.reference import read_lines

FOLDER = Path(__file__).with_name("format_1")


def test_a_folder_of_format_1_answers_as_it_did():
    tagger = Tagger(FOLDER)
    for case in read_lines(FOLDER.with_suffix(".jsonl")):
        found = {tag.name: tag.confidence for tag in tagger.suggest(**case["draft"], threshold=0, limit=5)}
        assert found == pytest.approx(case["tags"], abs=1e-3), case["draft"]


def test_it_opens_whole():
    tagger = Tagger(FOLDER)
    assert tagger.model.manifest.masked_words == ["hose"]
    assert tagger.model.manifest.history["ranker"]["loss"]
    assert tagger.advise(["lawns"])[0].replacement == "lawn-care"
    assert tagger.suggest("mildew on a petal", explain=True)[0].evidence[0].text in ("mildew", "petal")
