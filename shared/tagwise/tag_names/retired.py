"""Finds the tag names that vanished while their topic went on. docs/tag-names.md explains each rule."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from tagwise.corpus.prepare.example import Example
from tagwise.corpus.tags import TagTables
from tagwise.model.renames import RetiredTag, current_names
from tagwise.tag_names.listings import dropped_between_counts, never_listed
from tagwise.tag_names.usage import Tags, Usage, add_up, dated_questions, last_alive, usage_by_year

_MOST_QUESTIONS = 2_000_000  # Bounds memory. A prepared corpus is shuffled, so these are a fair sample.
_RECENT_YEARS = 3
_LONG_UNSEEN_YEARS = 5
_FEWEST_QUESTIONS = 1000  # On each side of a year, to compare use before and after it.
_COMMON_SYNONYM = 50  # Questions. Rarer synonyms work just the same, but would bury the table's other rows.

_CHANCE = 0.01  # That a new name got all of a pair's recent uses by luck.
_EXPECTED = 5.5  # Uses that failed to come, which happens to one live tag in 250.
_EXPECTED_WITH_HEIR = 4
_STRAYS = 0.05  # Of the expected uses: a removed name can be typed anew before a moderator notices.
_FEWEST_TAGGED = 10  # Old titles that spell the name and carry the tag.
_FEWEST_INHERITED = 5


def find_retired(examples: Iterable[Example], tables: TagTables) -> list[RetiredTag]:
    """The retired names, commonest first. The examples must carry their tags as exported, with no synonym applied."""
    questions = dated_questions(islice(examples, _MOST_QUESTIONS))
    years = usage_by_year(questions)
    periods = list(_periods(years))
    if not periods:
        return []
    uses, alive, newest = add_up(years.values()).uses, last_alive(questions), max(years)
    rows = [
        *(row for period in periods for row in _taken_over(*period, tables.synonyms)),
        *(row for period in periods for row in _no_longer_used(*period)),
        *(row for row in dropped_between_counts(tables) if alive.get(row.name, 0) <= newest - _RECENT_YEARS),
        *(row for row in never_listed(uses, tables) if alive[row.name] <= newest - _LONG_UNSEEN_YEARS),
    ]
    found = _settle([row for row in rows if row.name not in tables.synonyms], uses, tables)
    today = current_names(tables.synonyms, found)
    synonyms = [name for name in tables.synonyms if name in today and uses[name] >= _COMMON_SYNONYM]
    found += [RetiredTag(name, today[name], "an approved synonym") for name in synonyms]
    return sorted(found, key=lambda row: (-uses[row.name], row.name))


def _periods(years: dict[int, Usage]) -> Iterator[tuple[int, Usage, Usage]]:
    """Each recent year, earliest first, with the usage before it and from it on."""
    for first in sorted(years):
        if first > max(years) - _RECENT_YEARS:
            old = add_up(usage for year, usage in years.items() if year < first)
            new = add_up(usage for year, usage in years.items() if year >= first)
            if min(old.questions, new.questions) >= _FEWEST_QUESTIONS:
                yield first, old, new


def _taken_over(year: int, old: Usage, new: Usage, synonyms: dict[str, str]) -> Iterator[RetiredTag]:
    """Names whose every use went to one of their synonyms, or to the same name with other hyphens."""
    spellings = _by_spelling(old.uses)
    for successor, count in new.uses.items():
        for name in sorted({*spellings[_spelling(successor)], synonyms.get(successor, successor)}):
            successors_share = (old.uses[successor] + 1) / (old.uses[successor] + old.uses[name] + 2)
            if count > 1 and old.uses[name] and not new.uses[name] and successors_share**count < _CHANCE:
                yield RetiredTag(name, successor, f"unused since {year}, while {successor} is on {count:,} questions")


def _no_longer_used(year: int, old: Usage, new: Usage) -> Iterator[RetiredTag]:
    """Names that titles go on spelling, and that no longer come with the tag."""
    for name, questions in new.spelled.items():
        tagged = sum(name in tags for tags in old.spelled[name])
        if tagged < _FEWEST_TAGGED:
            continue
        rate = tagged / len(old.spelled[name])
        expected = rate * len(questions)
        if expected >= _EXPECTED_WITH_HEIR and new.uses[name] <= _STRAYS * expected:
            successor = _heir(name, rate, old.spelled[name], questions)
            if successor or expected >= _EXPECTED:
                reason = f"{len(questions):,} titles since {year} spell it; {expected:.0f} uses expected"
                yield RetiredTag(name, successor, f"{reason}, {new.uses[name]} found")


def _heir(name: str, rate: float, old: list[Tags], new: list[Tags]) -> str | None:
    """The one longer form of the name that gained what the name lost. If several gained, the tag was split."""
    then, now = (Counter(tag for tags in questions for tag in tags) for questions in (old, new))
    gains = {tag: now[tag] / len(new) - then[tag] / len(old) for tag in now if f"-{name}-" in f"-{tag}-"}
    gainers = [tag for tag, gain in gains.items() if gain >= rate / 5]
    if len(gainers) == 1 and gains[gainers[0]] >= rate / 2 and now[gainers[0]] >= _FEWEST_INHERITED:
        return gainers[0]
    return None


def _settle(rows: list[RetiredTag], uses: Counter[str], tables: TagTables) -> list[RetiredTag]:
    """The first row for each name. Without a successor, a live tag of the same spelling becomes one."""
    found: dict[str, RetiredTag] = {}
    for row in rows:
        found.setdefault(row.name, row)
    spellings = _by_spelling(set(uses).union(*tables.counts) - found.keys() - tables.synonyms.keys())
    return [
        replace(row, successor=same[0]) if not row.successor and len(same := spellings[_spelling(name)]) == 1 else row
        for name, row in found.items()
    ]


def _by_spelling(names: Iterable[str]) -> defaultdict[str, list[str]]:
    spellings = defaultdict(list)
    for name in names:
        spellings[_spelling(name)].append(name)
    return spellings


def _spelling(name: str) -> str:
    return name.replace("-", "")
