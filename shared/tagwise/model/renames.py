"""Tag names that the site has renamed or removed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class RetiredTag:
    name: str
    successor: str | None  # None when no one tag took its place.
    reason: str = ""


def current_names(synonyms: Mapping[str, str], retired: Iterable[RetiredTag]) -> dict[str, str | None]:
    """Today's name, or None, for every name that has changed. Where the two disagree, `retired` is right."""
    successors = {row.name: row.successor for row in retired}
    steps: dict[str, str | None] = {**synonyms, **successors}
    chained = [name for name in (*successors, *synonyms) if steps[name] in steps]  # Few take more than one step.
    for name in chained:
        path = _follow(name, steps)
        if steps.get(path[-1]) == name:  # A circle: the site has since reversed the first synonym on it.
            reversed_synonym = next((step for step in path if step not in successors), None)
            if reversed_synonym:
                del steps[reversed_synonym]
    ends = {name: _follow(name, steps)[-1] for name in chained if name in steps}
    return steps | {name: None if end in steps else end for name, end in ends.items()}


def _follow(name: str, steps: dict[str, str | None]) -> list[str]:
    path = [name]
    while (step := steps.get(path[-1])) and step not in path:
        path.append(step)
    return path
