"""Stage 4: scores each candidate alone, then again knowing how the others scored."""

from dataclasses import dataclass

import numpy as np

from tagwise.model.arrays import Array


def sigmoid(logits: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances


@dataclass(frozen=True)
class Dense:
    kernel: Array
    bias: Array

    def __call__(self, inputs: Array) -> Array:
        flat: Array = inputs.reshape(-1, inputs.shape[-1]) @ self.kernel
        flat += self.bias
        return flat.reshape(*inputs.shape[:-1], -1)

    def relu(self, inputs: Array) -> Array:
        outputs = self(inputs)
        return np.maximum(outputs, 0, out=outputs)


@dataclass(frozen=True)
class Ranker:
    mean: Array
    deviation: Array
    traits: Array  # What it has learnt of each common tag. The last row stands for all the others.
    widen: Dense
    narrow: Dense
    first_look: Dense  # A logit, and what the candidate tells the others.
    combine: Dense
    refine: Dense
    second_look: Dense

    def logits(self, features: Array, tags: Array, chosen: Array, follows: Array, shares_name: Array) -> Array:
        """By variant and candidate."""
        traits = self.traits[np.minimum(tags, len(self.traits) - 1)]
        inputs = [(features - self.mean) / self.deviation, np.broadcast_to(traits, (len(features), *traits.shape))]
        hidden = self.narrow.relu(self.widen.relu(np.concatenate(inputs, axis=2)))
        told = self.first_look(hidden)
        first = told[..., 0].copy()
        belief = np.maximum(sigmoid(first), chosen)[..., None]
        told[..., 0] = 1
        follows = np.sqrt(follows)
        others = 1 - np.eye(len(tags), dtype=np.float32)
        links = np.stack([follows.T, follows, shares_name.T, shares_name, others / 3])
        heard = (links[:, None] @ (told * belief)).transpose(1, 2, 0, 3).reshape(*first.shape, -1)
        combined = self.combine.relu(np.concatenate([hidden, heard, belief], axis=2))
        logits: Array = first + self.second_look(self.refine.relu(combined))[..., 0]
        return logits
