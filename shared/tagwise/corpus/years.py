"""When each question was asked."""

from collections.abc import Sequence
from datetime import date

import numpy as np

_DAYS_A_YEAR = 365.25


def estimate_years(ids: Sequence[int | None], dates: Sequence[str | None]) -> list[float | None]:
    """Each question's year, such as 2021.5: from its date, or else from its id's place among the dated questions.

    An id beyond the dated ones gets the nearest one's year. With neither date nor id, the year is None.
    """
    years = [_year_of(created) for created in dates]
    dated = [(id_, year) for id_, year in zip(ids, years, strict=True) if id_ is not None and year is not None]
    if not dated:
        return years
    # Ids rise with time, so sorting both columns apart keeps a wrong date from spreading to its neighbours.
    known_ids, known_years = np.sort(np.array(dated, dtype=float), axis=0).T
    estimates = np.interp(np.array([id_ or 0 for id_ in ids], dtype=float), known_ids, known_years).tolist()
    return [
        estimate if year is None and id_ is not None else year
        for id_, year, estimate in zip(ids, years, estimates, strict=True)
    ]


def _year_of(created: str | None) -> float | None:
    try:
        day = date.fromisoformat(f"{created}-07-02"[:10])  # A year alone stands for its middle.
    except ValueError:
        return None
    return day.year + (day.timetuple().tm_yday - 1) / _DAYS_A_YEAR
