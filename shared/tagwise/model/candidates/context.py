"""The words around a mention, which tell "rust on a gate" and "I come from Java" from a question's topic."""

import numpy as np

from tagwise.arrays import Array
from tagwise.model.features.hashing import mix
from tagwise.model.features.lexicon import Reading

_REACH = 6
_OFFSETS = np.arange(1, _REACH + 1)[:, None]
_TRAITS = [
    *(f"{side} {distance}" for side in ("before", "after") for distance in range(1, _REACH + 1)),
    *("opening", "closing", "form", "field", "name"),
]
# A feature is a pair of traits.
_NEAR = [
    *(("form", "opening"), ("field", "closing"), ("opening", "closing"), ("before 1", "form"), ("after 1", "closing")),
    *(("before 1", "field"), ("after 1", "field"), ("before 2", "before 1"), ("after 1", "after 2")),
    *(("before 1", "after 1"), ("name", "form"), ("name", "before 1"), ("name", "after 1"), ("before 3", "before 2")),
]
_FAR = [(f"{side} {distance}", "field") for side in ("before", "after") for distance in range(2, _REACH + 1)]
_PAIRS = np.array([[_TRAITS.index(trait) for trait in pair] for pair in (*_NEAR, *_FAR)]).T
# Words further off count alike wherever they stand on their side.
_ROLES = np.array([*range(len(_NEAR)), *(len(_NEAR) + ("after" in trait) for trait, _ in _FAR)], np.uint64)[:, None]


def context_features(reading: Reading, mentions: Array, rates: Array, bits: int) -> Array:
    """By feature and mention: places in a table of 2 ** bits weights.

    `mentions` are occurrences of names, and `rates` how often each name is right whatever its context.
    """
    tokens, words = reading.tokens, reading.tokens.words
    first, last = reading.names.first[mentions], reading.names.last[mentions]
    neighbours = np.concatenate([first - _OFFSETS, last + _OFFSETS])
    section = words.section[first]
    near = (neighbours >= words.first_word[section]) & (neighbours < words.first_word[1:][section])
    initial = words.start[first]
    # A name that is usually right, such as "Django", is undone by other words than a doubtful one, such as "list".
    field = words.field[first] + 4 * (rates > 0.3)
    traits = np.empty((len(_TRAITS), len(mentions)), np.uint64)
    traits[: 2 * _REACH] = tokens.bare.take(neighbours, mode="clip") * near
    opening, closing, form, place, name = traits[2 * _REACH :]
    opening[:], closing[:], place[:] = tokens.gaps[0][first], tokens.gaps[1][last], field
    form[:] = words.kinds[initial] + 8 * words.kinds[1:][initial] + 64 * (last - first) + 256 * field
    name[:] = mix(tokens.bare[first], tokens.bare[last])
    places: Array = (mix(mix(*traits.take(_PAIRS, axis=0)), _ROLES) >> 64 - bits).view(np.int64)
    return places
