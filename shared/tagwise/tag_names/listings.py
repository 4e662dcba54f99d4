"""Retired names, as the site's tag counts show them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cmp_to_key
from itertools import pairwise

from tagwise.corpus.tags import TagTables
from tagwise.model.renames import RetiredTag

Counts = dict[str, int]

# A table that lacks more than this share of the names it should have is incomplete, and proves nothing.
MOST_MISSING = 0.05
# A renamed tag takes its questions along, and gains a few before the next count.
_RENAMED_GROWTH = (0.97, 1.5)
_FEWEST_USES = 3
_SHORTEST_STEM = 5  # Fewer letters than this start many unrelated words.


def missing_from(counts: Counts, sizes: Counts) -> list[str] | None:
    """The names too large to have fallen below the table's smallest tag that it lacks; None if it lacks too many."""
    floor = min(counts.values())
    due = [name for name, size in sizes.items() if size >= 2 * floor]
    missing = [name for name in due if name not in counts]
    return missing if len(missing) <= MOST_MISSING * len(due) else None


def dropped_between_counts(tables: TagTables) -> Iterator[RetiredTag]:
    """Names that one count has and the next one lacks."""
    snapshots = sorted(tables.counts, key=cmp_to_key(_growth))
    for earlier, later in pairwise(snapshots):
        newcomers = {name: later[name] for name in later.keys() - earlier.keys() - tables.synonyms.keys()}
        for name in missing_from(later, earlier) or ():
            if name not in snapshots[-1]:
                reason = f"had {earlier[name]:,} questions in one tag count, and is missing from the next"
                yield RetiredTag(name, _renamed_to(name, earlier[name], newcomers), reason)


def never_listed(uses: Counter[str], tables: TagTables) -> Iterator[RetiredTag]:
    """Names that questions carry and no count has."""
    if not tables.counts:
        return
    listed = {name: count for counts in tables.counts for name, count in counts.items()}
    sizes = {name: count for name, count in uses.items() if count >= _FEWEST_USES and name not in tables.synonyms}
    for name in missing_from(listed, sizes) or ():
        yield RetiredTag(name, None, f"on {uses[name]:,} old questions, but in no tag count")


def _growth(later: Counts, earlier: Counts) -> int:
    """Above zero if `later` really is the later count: most tags only ever gain questions."""
    return sum((later[name] > earlier[name]) - (later[name] < earlier[name]) for name in later.keys() & earlier.keys())


def _renamed_to(name: str, count: int, newcomers: Counts) -> str | None:
    least, most = (count * growth for growth in _RENAMED_GROWTH)
    letters = name.replace("-", "")
    matches = [new for new, size in newcomers.items() if least <= size <= most and _shortens(letters, new.split("-"))]
    return matches[0] if len(matches) == 1 else None


def _shortens(letters: str, words: Sequence[str]) -> bool:
    """Whether the letters are one of the words, or the start of each: `avd` shortens android-virtual-device."""

    def starts(rest: str, index: int) -> bool:
        if index == len(words):
            return not rest
        ends = range(1, len(rest) + 1)
        return any(words[index].startswith(rest[:end]) and starts(rest[end:], index + 1) for end in ends)

    return letters in words or (starts(letters, 0) and (len(words) > 1 or len(letters) >= _SHORTEST_STEM))
