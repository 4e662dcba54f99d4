"""What the ranker learns from: candidates for questions that their sources never saw."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from tagwise.arrays import Array
from tagwise.model.candidates.base import TagIds
from tagwise.model.candidates.proposer import Proposal
from tagwise.model.candidates.table import to_bytes
from tagwise.model.ranker import names_of, stack


@dataclass(frozen=True)
class Examples:
    """By question and candidate."""

    features: Array  # And by feature.
    tags: Array
    links: Array  # And by a second candidate, and by kind.
    present: Array
    chosen: Array
    right: Array
    question: Array  # A position in the dataset.

    def __len__(self) -> int:
        return len(self.tags)

    def __getitem__(self, which: Array | slice) -> "Examples":
        return Examples(*(getattr(self, field.name)[which] for field in fields(self)))

    @classmethod
    def of(cls, proposal: Proposal, truths: TagIds, questions: Sequence[int]) -> tuple["Examples", list[str]]:
        """With the names of the features."""
        candidates = proposal.candidates
        features, tags = proposal.features(candidates), candidates.tag
        examples = cls(
            stack(features)[:, 0].transpose(1, 2, 0).astype(np.float16, order="C"),
            tags.astype(np.int32),
            to_bytes(proposal.links(candidates, np.arange(tags.size).reshape(tags.shape))).transpose(1, 2, 3, 0),
            candidates.present,
            features["chosen"] > 0,
            np.array([[tag in truth for tag in row] for row, truth in zip(tags.tolist(), truths, strict=True)]),
            np.array(questions),
        )
        return examples, names_of(features)

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))
