"""How tags were used and their names spelled, year by year."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from tagwise.corpus.prepare.example import Example
from tagwise.corpus.years import estimate_years
from tagwise.text.words import split_pieces

Tags = tuple[str, ...]


class Dated(NamedTuple):
    title: str
    tags: Tags
    year: int
    source: str | None


@dataclass
class Usage:
    """Counts over the questions of some years."""

    questions: int = 0
    uses: Counter[str] = field(default_factory=Counter)
    # For each name, the tags of every question that spells it.
    spelled: defaultdict[str, list[Tags]] = field(default_factory=lambda: defaultdict(list))


def dated_questions(examples: Iterable[Example]) -> list[Dated]:
    rows = [(each.id, each.created, each.document.title, each.tags, each.source) for each in examples]
    years = estimate_years([row[0] for row in rows], [row[1] for row in rows])
    return [
        Dated(title, tags, int(year), source)
        for (_, _, title, tags, source), year in zip(rows, years, strict=True)
        if year is not None
    ]


def last_alive(questions: list[Dated]) -> dict[str, int]:
    """The latest year in which each name is known to have existed.

    The site renames a tag on old questions too, so an export shows the names as they were at its newest question.
    """
    in_order = sorted(questions, key=lambda question: question.year)
    exported = {question.source: question.year for question in in_order if question.source}
    sightings = sorted((exported.get(each.source or "", each.year), each.tags) for each in in_order)
    return {tag: year for year, tags in sightings for tag in tags}


def usage_by_year(questions: list[Dated]) -> dict[int, Usage]:
    names = _Names({tag for question in questions for tag in question.tags})
    years: dict[int, Usage] = defaultdict(Usage)
    for title, tags, year, _ in questions:
        years[year].questions += 1
        years[year].uses.update(tags)
        for name in names.spelled_by(title, tags):
            years[year].spelled[name].append(tags)
    return dict(years)


def add_up(years: Iterable[Usage]) -> Usage:
    total = Usage()
    for usage in years:
        total.questions += usage.questions
        total.uses.update(usage.uses)
        for name, questions in usage.spelled.items():
            total.spelled[name] += questions
    return total


class _Names:
    def __init__(self, names: set[str]) -> None:
        words = {name: frozenset(map(_letters, name.split("-"))) for name in sorted(names)}
        sharing = Counter(word for name in words for word in words[name])
        self._by_rarest_word = defaultdict(list)
        for name in words:
            self._by_rarest_word[min(sorted(words[name]), key=sharing.__getitem__)].append((name, words[name]))

    def spelled_by(self, title: str, tags: Tags) -> list[str]:
        """Names whose words are all in the title, in any order. Other tags can supply all the words but one."""
        written = set(map(_letters, title.replace("-", " ").replace("/", " ").split())) - {""}
        known = written.union(tags)
        return [
            name
            for word in known & self._by_rarest_word.keys()
            for name, words in self._by_rarest_word[word]
            if words <= known and words & written
        ]


@lru_cache(maxsize=100_000)
def _letters(word: str) -> str:
    return "".join(split_pieces(word))
