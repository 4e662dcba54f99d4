"""Which live tag a vanished name was renamed to. A plain rename leaves no synonym behind."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tagwise.corpus.tags import TagTables

_GROWTH = (0.75, 2)  # A renamed tag takes its questions along, so it keeps about its place among the others.
_LEAST_COUNT = 50  # Below this, too many tags are of a size.
_SHORTEST_STEM, _FEWEST_INITIALS = 5, 3  # Fewer letters than these fit many unrelated tags.


def find_successors(names: Iterable[str], tables: TagTables) -> dict[str, str]:
    """Only where exactly one tag fits: a wrong successor costs more than none."""
    spellings = defaultdict(list)
    for tag in tables.live:
        spellings[_spelling(tag)].append(tag)
    snapshots = [(counts, _newcomers(counts, tables)) for counts in tables.counts]

    def renamed(name: str) -> Iterator[str]:
        knowing = [(counts, newcomers) for counts, newcomers in snapshots if name in counts]
        for counts, newcomers in knowing:
            if counts[name] >= _LEAST_COUNT:
                least, most = (counts[name] * growth for growth in _GROWTH)
                for tag, size in newcomers.items():
                    if least <= size <= most and _shortens(name, tag) and all(tag not in old for old, _ in knowing):
                        yield tag

    candidates = {name: set(spellings.get(_spelling(name)) or renamed(name)) for name in names}
    return {name: found.pop() for name, found in candidates.items() if len(found) == 1}


def _newcomers(counts: dict[str, int], tables: TagTables) -> dict[str, int]:
    """The live tags that the counts lack, each with the count that its rank stands for."""
    sizes = zip(tables.live, sorted(counts.values(), reverse=True), strict=False)
    return {tag: size for tag, size in sizes if tag not in counts and size >= _LEAST_COUNT * _GROWTH[0]}


def _spelling(name: str) -> str:
    """The same for `tfs2008` and `tfs-2008`, and for `powershell-v3.0` and `powershell-3.0`."""
    return re.sub(r"-v(?=\d)|(?<!\d)-|-(?!\d)", "", name)


def _shortens(name: str, tag: str) -> bool:
    """Whether the tag adds one word to the name, or spells it out: `avd` is android-virtual-device."""
    letters, words = name.replace("-", ""), tag.split("-")
    if name in (tag.partition("-")[2], tag.rpartition("-")[0]):
        return True
    return len(letters) >= (_FEWEST_INITIALS if len(words) > 1 else _SHORTEST_STEM) and _starts(letters, words)


def _starts(letters: str, words: Sequence[str]) -> bool:
    if not words or letters[:1] != words[0][:1]:
        return not words and not letters
    ends = range(1, len(letters) + 1)
    return any(words[0].startswith(letters[:end]) and _starts(letters[end:], words[1:]) for end in ends)
