import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagwise.corpus.years import estimate_years


def test_a_date_gives_the_year():
    years = estimate_years([None, 5], ["2020-01-01", "2021-07-03T10:00:00Z"])
    assert years == pytest.approx([2020, 2021.5], abs=0.01)


def test_an_id_is_placed_among_the_dated_questions():
    years = estimate_years([300, 150, 100, 1, 999, None], ["2014-01-01", None, "2010-01-01", None, "soon", None])
    assert years == [2014, 2011, 2010, 2010, 2014, None]


def test_a_year_alone_stands_for_its_middle():
    assert estimate_years([None], ["2021"]) == pytest.approx([2021.5], abs=0.01)


def test_ids_alone_give_no_year():
    assert estimate_years([1, 2], [None, None]) == [None, None]
    assert estimate_years([], []) == []


@given(st.lists(st.tuples(st.integers(0, 10**9), st.dates().map(str)), min_size=1), st.lists(st.integers(0, 10**9)))
def test_estimates_rise_with_the_id_whatever_the_dates(dated, undated):
    ids, dates = zip(*dated, strict=True)
    years = estimate_years([*ids, *sorted(undated)], [*dates, *[None] * len(undated)])[len(ids) :]
    assert years == pytest.approx(sorted(years))
