"""Scores each candidate alone, then the best of them again, knowing how the others scored."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tagwise.arrays import Array, product, sigmoid
from tagwise.model.candidates.base import Candidates, Features

ABSENT = -30  # The logit of a padding slot.


@dataclass(frozen=True)
class Dense:
    kernel: Array
    bias: Array

    def __call__(self, inputs: Array) -> Array:
        outputs = product(inputs, self.kernel)
        outputs += self.bias
        return outputs

    def relu(self, inputs: Array) -> Array:
        outputs = self(inputs)
        return np.maximum(outputs, np.float32(0), out=outputs)


def stack(features: Features, names: list[str], spare: int = 0) -> Array:
    """By feature, variant and slot, with `spare` more features left to fill."""
    stacked = np.empty((len(names) + spare, *features["classifier chance"].shape), np.float32)
    for row, name in enumerate(names):
        stacked[row] = features[name]
    return stacked


@dataclass(frozen=True)
class Ranker:
    features: list[str]  # Its inputs. They don't identify the tag, so it can rank one that it has never seen.
    traits: Array  # What it has learnt of each common tag. The last row stands for all the others.
    finalists: int  # The candidates that get a second look.
    widen: Dense
    narrow: Dense
    first_look: Dense  # A logit, and the candidate's message to the others.
    combine: Dense
    refine: Dense
    second_look: Dense

    def logits(self, features: Features, candidates: Candidates, links: Callable[[Array], Array]) -> Array:
        """By variant, draft and candidate. The first variant picks the finalists."""
        inputs = stack(features, self.features, self.traits.shape[1])
        inputs[len(self.features) :] = self.traits.take(candidates.tag, axis=0, mode="clip").T[:, None]
        variants, (drafts, width) = inputs.shape[1], candidates.shape
        hidden = self.narrow.relu(self.widen.relu(inputs.reshape(len(inputs), -1).T))
        messages = self.first_look(hidden).reshape(variants, candidates.size, -1)
        logits = np.where(candidates.present.ravel(), messages[..., 0], np.float32(ABSENT))
        beliefs = np.maximum(sigmoid(logits), features["chosen"])

        best = np.argsort(-beliefs[0].reshape(drafts, width), kind="stable")[:, : self.finalists]
        slots = best + width * np.arange(drafts)[:, None]
        present = candidates.present.take(slots)
        follows, overlap = links(np.where(present, candidates.tag[slots], -1))
        beliefs, messages = beliefs.take(slots, axis=1)[..., None], messages.take(slots, axis=1)
        messages[..., 0] = 1
        messages *= beliefs
        follows = np.sqrt(follows)
        heard = np.array([follows.mT, follows, overlap.mT, overlap])[:, None] @ messages
        from_all = (messages.sum(axis=2, keepdims=True) - messages) / 3
        hidden = hidden.reshape(variants, candidates.size, -1).take(slots, axis=1)
        combined = self.combine.relu(np.concatenate([hidden, *heard, from_all, beliefs], axis=3))
        logits[:, slots] += self.second_look(self.refine.relu(combined))[..., 0] * present
        return logits.reshape(variants, drafts, width)
