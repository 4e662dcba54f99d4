from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from tagwise.errors import TagwiseError

PUBLIC_TABLE = "bigquery-public-data.stackoverflow.posts_questions"


@dataclass(frozen=True)
class Selection:
    """Which questions to fetch: the newest that have any of the tags and were asked within the days, in UTC."""

    tags: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    limit: int = 100_000

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise TagwiseError(f"--since {self.since} is later than --until {self.until}.")

    @property
    def first_second(self) -> int | None:
        return int(datetime.combine(self.since, time.min, UTC).timestamp()) if self.since else None

    @property
    def last_second(self) -> int | None:
        return int(datetime.combine(self.until, time(23, 59, 59), UTC).timestamp()) if self.until else None
