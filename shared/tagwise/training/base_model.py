"""What a site's model takes from the model that it builds on."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tagwise.arrays import Array
from tagwise.corpus.prepare.example import Example
from tagwise.errors import TagwiseError
from tagwise.model import Model, Query, load_model
from tagwise.model.layered import LayeredModel
from tagwise.model.ranked import Parts, RankedModel
from tagwise.training.features.batches import batched

_SAMPLE = 3_000
_TAGS_A_QUESTION = 3


def load_base(folder: Path) -> Model:
    base = load_model(folder)
    if base.manifest.design == "demo":
        raise TagwiseError(f"{folder} was made by the demo recipe, which can't be built on.")
    return base


def foundation(base: Model) -> Parts:
    """The weights to start from: those of the lowest model, which has learnt from the most questions."""
    while isinstance(base, LayeredModel):
        base = base.base
    assert isinstance(base, RankedModel)
    return base.parts


def site_lifts(base: Model, examples: Sequence[Example]) -> Array:
    """By the base's tag: the log of how much more often it suggests the tag on this site than anywhere."""
    tags, sample = base.tags, examples[:_SAMPLE]
    expected, suggested = np.zeros((2, len(tags.trained)))
    expected[list(tags.ids.values())] = list(map(tags.questions, tags.ids))
    expected *= _TAGS_A_QUESTION * len(sample) / expected.sum()
    for batch in batched(sample, 64):
        for answer in base.predict([Query(example.document, limit=20) for example in batch]):
            suggested[[tags.ids[tag.name] for tag in answer]] += [tag.confidence for tag in answer]
    lifts: Array = np.log((suggested + 0.5) / (expected + 0.5)).astype(np.float16)
    return lifts
