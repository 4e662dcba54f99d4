import json
from dataclasses import replace

import pytest

from tagwise.corpus.prepare.corpus import prepare
from tagwise.corpus.tags import TagTables
from tests.garden import garden_questions


@pytest.mark.parametrize(("small", "settings"), [(True, {(0, 0)}), (False, {(0, 0), (2, 1)})])
def test_only_a_large_corpus_sets_old_and_topical_questions_apart(tensorflow, tmp_path, small, settings):
    from tagwise.training.dataset import build_dataset
    from tagwise.training.features.encoding import encode, read_chunk
    from tagwise.training.features.eras import Eras

    picked, usual = {"created": "2016-05-01", "broad": False}, {"created": "2025-05-01"}
    questions = (each | (picked if "roses" in each["tags"] else usual) for each in garden_questions(120))
    (tmp_path / "garden.jsonl").write_text("\n".join(map(json.dumps, questions)))
    dataset = build_dataset(prepare([tmp_path / "garden.jsonl"], tmp_path), TagTables(), [], [], tmp_path)
    assert dataset.catalogue.small
    [chunk] = encode(dataset.examples, replace(dataset.catalogue, small=small), Eras(dataset.examples), tmp_path)
    rows = read_chunk(chunk)
    assert set(zip(rows.era.tolist(), rows.source.tolist(), strict=True)) == settings
