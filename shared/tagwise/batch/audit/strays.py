"""Finds stray tags: those that have nothing to do with their question. docs/audit.md explains the rule."""

from collections.abc import Sequence
from functools import lru_cache

from tagwise.request import Request
from tagwise.tagger import Tagger

_CLEARED = 0.1  # A tag that gets this much from the text alone is no stray, which spares asking about it again.
_STRAY_RATE = 0.1  # The share of questions that are taken to have a stray tag.
_LEAST_CONFIDENCE = 1e-5  # Below this, a model's confidence tells nothing more.
_UNSPOKEN = 0.01  # How often a tag is right for a reason that the text doesn't give.


def find_strays(tagger: Tagger, requests: Sequence[Request], threshold: float) -> list[dict[str, float]]:
    """For each request, those of its tags that are strays with at least the given chance, and that chance."""
    by_text = tagger.confidences((Request(request.document), request.tags) for request in requests)
    doubts = [
        (number, name)
        for number, confidences in enumerate(by_text)
        for name, confidence in confidences.items()
        if confidence < _CLEARED
    ]
    in_company = tagger.confidences((_without(requests[number], name), [name]) for number, name in doubts)
    strays: list[dict[str, float]] = [{} for _ in requests]
    for (number, name), confidences in zip(doubts, in_company, strict=True):
        if (chance := _stray_chance(tagger, name, confidences.get(name, 1))) >= threshold:
            strays[number][name] = chance
    return strays


def _stray_chance(tagger: Tagger, name: str, confidence: float) -> float:
    """By Bayes' rule. A stray is drawn in proportion to each tag's use; a right tag, as the model expects."""
    share = tagger.model.tags.questions(name) / _all_uses(tagger)
    as_stray = _STRAY_RATE * share * (1 - confidence)
    as_right = confidence + _UNSPOKEN * share + _LEAST_CONFIDENCE
    return as_stray / (as_stray + as_right)


def _without(request: Request, name: str) -> Request:
    return request._replace(tags=tuple(tag for tag in request.tags if tag != name))


@lru_cache(maxsize=1)
def _all_uses(tagger: Tagger) -> int:
    return max(1, sum(map(tagger.model.tags.questions, tagger.model.tags.ids)))
