"""What `tagwise train` was asked to do."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tagwise.model import DEFAULT_MODEL


@dataclass(frozen=True)
class Settings:
    files: Sequence[Path]
    out: Path
    tag_tables: Sequence[Path] = ()
    only_tags: Sequence[str] = ()
    masked_words: Sequence[str] = ()
    demo: bool = False
    base: Path | None = None
    own_tags_only: bool = False
    hold_out: float | None = None
    report: Path | None = None
    threshold: float | None = None
    site: str | None = None
    seed: int = 0
    runner: str | None = None
    beam_options: Sequence[str] = ()

    def command(self) -> str:
        """With bare file names, since a model is shared and its maker's folders are private."""
        options: dict[str, Sequence[object]] = {
            "--out": [self.out.name],
            "--tag-table": [path.name for path in self.tag_tables],
            "--only-tag": self.only_tags,
            "--mask": self.masked_words,
            "--recipe": ["demo" if self.demo else None],
            "--base": ["builtin" if self.base == DEFAULT_MODEL else self.base and self.base.name],
            "--hold-out": [self.hold_out],
            "--threshold": [self.threshold],
            "--site": [self.site],
            "--seed": [self.seed],
        }
        pairs = [(option, str(value)) for option, values in options.items() for value in values if value is not None]
        words = ["tagwise", "train", *(file.name for file in self.files), *(word for pair in pairs for word in pair)]
        return shlex.join([*words, *(["--own-tags-only"] if self.own_tags_only else [])])
