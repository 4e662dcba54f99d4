"""The words around a mention, which tell "rust on a gate" and "I come from Java" from a question's topic."""

import numpy as np

from tagwise.arrays import Array
from tagwise.model.features.hashing import mix
from tagwise.model.features.lexicon import Reading

_REACH = 6
_OFFSETS = np.arange(1, _REACH + 1)[:, None]
# Words further off count alike wherever they stand on their side.
_ROLES = np.array([*range(14), *[14] * (_REACH - 1), *[15] * (_REACH - 1)], np.uint64)[:, None]


def context_features(reading: Reading, mentions: Array, rates: Array, bits: int) -> Array:
    """By feature and mention: places in a table of 2 ** bits weights.

    `mentions` are occurrences of names, and `rates` how often each name is right whatever its context.
    """
    words, names = reading.tokens.words, reading.names
    first, last = names.first[mentions], names.last[mentions]
    neighbours = np.concatenate([first - _OFFSETS, last + _OFFSETS])
    section = words.section[first]
    near = (neighbours >= words.first_word[section]) & (neighbours < words.first_word[section + 1])
    before, after = (reading.tokens.bare.take(neighbours, mode="clip") * near).reshape(2, _REACH, -1)
    gap_before, gap_after = reading.tokens.gaps(np.array([first, last]))
    opening, closing = gap_before[0], gap_after[1]
    initial = words.start[first] + words.dotted[first]
    # A name that is usually right, such as "Django", is undone by other words than a doubtful one, such as "list".
    field = words.field[first] + 4 * (rates > 0.3)
    case = words.kinds[initial] + 8 * words.kinds[initial + 1]
    # A name counts by its spelling, so that these weights outlive any one numbering of names.
    form, name = (case + 64 * (last - first) + 256 * field).astype(np.uint64), reading.tokens.bare[first]
    name, field = mix(name, reading.tokens.bare[last]), field.astype(np.uint64)
    features = [
        *((form, opening), (field, closing), (opening, closing), (before[0], form), (after[0], closing)),
        *((before[0], field), (after[0], field), (before[1], before[0]), (after[0], after[1]), (before[0], after[0])),
        *((name, form), (name, before[0]), (name, after[0]), (before[2], before[1])),
        *((word, field) for word in (*before[1:], *after[1:])),
    ]
    left, right = np.array(features, np.uint64).transpose(1, 0, 2)
    places: Array = (mix(mix(left, right), _ROLES) >> 64 - bits).view(np.int64)
    return places
