"""Scores each candidate alone, then the best of them again, knowing how the others scored."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, chain, pairwise, starmap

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


def stack(features: Features) -> Array:
    """By feature, variant, draft and candidate."""
    rows, names = _layout(tuple(features))
    stacked = np.empty((len(names), *features["classifier chance"].shape), np.float32)
    for some, values in zip(rows, features.values(), strict=True):
        stacked[some] = values
    return stacked


def names_of(features: Features) -> list[str]:
    return _layout(tuple(features))[1]


@cache
def _layout(groups: tuple[str | tuple[str, ...], ...]) -> tuple[list[slice], list[str]]:
    names = [[group] if isinstance(group, str) else group for group in groups]
    return list(starmap(slice, pairwise(accumulate(map(len, names), initial=0)))), list(chain.from_iterable(names))


@cache
def _rows(groups: tuple[str | tuple[str, ...], ...], wanted: tuple[str, ...]) -> Array:
    return np.array([_layout(groups)[1].index(name) for name in wanted])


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

    @cached_property
    def _traits(self) -> tuple[str, ...]:
        return tuple(f"trait {number}" for number in range(self.traits.shape[1]))

    def logits(self, features: Features, candidates: Candidates, links: Callable[[Candidates, Array], Array]) -> Array:
        """By variant, draft and candidate. The first variant picks the finalists."""
        variants, drafts, width = features["classifier chance"].shape
        traits = self.traits.take(candidates.tag, axis=0, mode="clip").transpose(2, 0, 1)[:, None]
        features = features | {self._traits: traits}
        inputs = stack(features).take(_rows(tuple(features), (*self.features, *self._traits)), axis=0)
        hidden = self.narrow.relu(self.widen.relu(inputs.reshape(len(inputs), -1).T))
        messages = self.first_look(hidden).reshape(variants, drafts * width, -1)
        logits = np.where(candidates.present.ravel(), messages[..., 0], np.float32(ABSENT))
        beliefs = np.maximum(sigmoid(logits), features["chosen"].ravel())

        best = (-beliefs[0]).reshape(drafts, width).argsort(kind="stable")[:, : self.finalists]
        slots = best + np.arange(0, drafts * width, width)[:, None]
        follows, overlap = links(candidates, slots)
        beliefs, messages = beliefs.take(slots, axis=1)[..., None], messages.take(slots, axis=1)
        messages[..., 0] = 1
        messages *= beliefs
        follows = np.sqrt(follows)
        heard = np.array([follows.mT, follows, overlap.mT, overlap])[:, None] @ messages
        from_all = (messages.sum(axis=2, keepdims=True) - messages) / 3
        hidden = hidden.reshape(variants, drafts * width, -1).take(slots, axis=1)
        combined = np.concatenate([hidden, *heard, from_all, beliefs], axis=3).reshape(variants * slots.size, -1)
        change = self.second_look(self.refine.relu(self.combine.relu(combined))).reshape(variants, *slots.shape)
        logits[:, slots] += change * candidates.present.take(slots)
        return logits.reshape(variants, drafts, width)
