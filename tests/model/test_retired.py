import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagwise.errors import TagwiseError
from tagwise.model.renames import RetiredTag, current_names
from tagwise.model.storage.retired import read_retired
from tagwise.tag_names.table import write_retired

ROWS = [RetiredTag("tsql", "t-sql", "renamed, in 2023"), RetiredTag("api", None, "")]


@pytest.fixture
def table(tmp_path):
    return tmp_path / "retired-tags.csv"


def test_a_written_table_reads_back_and_leaves_nothing_beside_it(table):
    write_retired(ROWS, table)
    assert read_retired(table) == ROWS
    assert list(table.parent.iterdir()) == [table]


def test_cells_stay_text_in_a_spreadsheet(table):
    rows = [RetiredTag("=1+1", "@sum", "-2+3"), RetiredTag("'quoted", "+x", "")]
    write_retired(rows, table)
    assert table.read_text().splitlines()[1] == "'=1+1,'@sum,'-2+3"
    assert read_retired(table) == rows


@pytest.mark.parametrize(
    "text",
    [
        "name;successor;reason\r\ntsql;t-sql;renamed, in 2023\r\napi;;\r\n",
        '"name";"successor";"reason"\n"tsql";"t-sql";"renamed, in 2023"\n"api";"";""\n',
        "\ufeffName\tSuccessor\tReason\n TSQL \tT-SQL\trenamed, in 2023\napi\n",
        'Retired tags,,\n\nreason,name,successor,checked\n"renamed, in 2023",tsql,t-sql,yes\n,,\n,api,\n,api,\n',
    ],
)
def test_a_table_saved_by_a_spreadsheet_reads_the_same(table, text):
    table.write_bytes(text.encode())
    assert read_retired(table) == ROWS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header"),
        ("tsql,t-sql\n", "no header"),
        ("name,successor\nexcel-vba,excel vba\n", "line 2: expected one tag"),
        ("name,successor\n,vba\n", "line 2: expected one tag"),
        ("name,successor\nvba,vba\n", "line 2: expected one tag"),
        ("name,successor\ntsql,t-sql\ntsql,sql\n", "line 3: tsql is listed earlier"),
        ('name,successor,reason\napi,,"unclosed\ntsql,t-sql,\n', "stray quote"),
    ],
)
def test_a_faulty_table_names_the_cause(table, text, cause):
    table.write_text(text)
    with pytest.raises(TagwiseError, match=cause):
        read_retired(table)


def test_chains_end_at_todays_name():
    retired = [RetiredTag("b", "c"), RetiredTag("gone", None)]
    names = current_names({"a": "b", "c": "d", "went": "gone"}, retired)
    assert names == {"a": "d", "b": "d", "c": "d", "went": None, "gone": None}


def test_a_reversed_synonym_is_a_name_again():
    synonyms = {"unity": "unity3d", "unity-game-engine": "unity3d"}
    names = current_names(synonyms, [RetiredTag("unity3d", "unity-game-engine")])
    assert names == {"unity": "unity-game-engine", "unity3d": "unity-game-engine"}


letters = st.sampled_from("abcdef")


@given(st.dictionaries(letters, letters), st.dictionaries(letters, st.none() | letters))
def test_no_name_leads_to_a_stale_one(synonyms, successors):
    names = current_names(synonyms, [RetiredTag(*row) for row in successors.items()])
    assert names.keys() >= successors.keys()
    assert not names.keys() & names.values()
