import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagwise.batch.rows import ENDINGS, starts_with_columns, write_rows
from tagwise.output import spreadsheet_text

CELLS = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"))


@given(st.lists(st.dictionaries(st.sampled_from(["id", "a", "=b", 'c,"\n']), CELLS)))
def test_every_cell_comes_back_under_its_heading(tmp_path_factory, rows):
    folder = tmp_path_factory.mktemp("rows")
    for name in ("out.csv", "out.jsonl"):
        write_rows(rows, folder / name, ["id"])
    assert [json.loads(line) for line in (folder / "out.jsonl").read_text().splitlines()] == rows
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *lines = csv.reader(file)
    found = [{name: cell for name, cell in zip(header, line, strict=True) if cell} for line in lines]
    assert found == [{spreadsheet_text(k): spreadsheet_text(v) for k, v in row.items() if v} for row in rows]


@pytest.mark.parametrize("ending", ENDINGS)
def test_only_an_earlier_result_is_recognised(tmp_path, ending):
    path = tmp_path / f"out{ending}"
    for rows in ([], [{"id": 1, "tag": "é", "other": 2}]):
        write_rows(rows, path, ["id", "tag"])
        assert starts_with_columns(["id", "tag"], path)
    assert not starts_with_columns(["id", "finding"], path)
    for content in (b"\x00\xff\x8b", b"7\n", b"\nid,title\n", "id,title".encode("utf-16")):
        path.write_bytes(content)
        assert not starts_with_columns(["id", "tag"], path)
