"""Answers from a model in this process."""

from tagwise.model import Model
from tagwise.request import Request, read_options
from tagwise.service.http.schema import (
    Options,
    SuggestedTag,
    SuggestReply,
    SuggestRequest,
    TagEvidence,
)
from tagwise.tagger import Tagger
from tagwise.text import Document, parse


def answer(model: Model, request: SuggestRequest) -> SuggestReply:
    return answer_document(model, parse(request.title, request.body, request.format), request)


def answer_document(model: Model, document: Document, options: Options) -> SuggestReply:
    """Also what the model server runs, which is why both back ends agree."""
    request = Request(document, *read_options(options.model_dump()))
    [suggestions] = Tagger(model).answer([request])
    threshold = suggestions.threshold
    tags = [
        SuggestedTag(
            name=tag.name,
            confidence=tag.confidence,
            evidence=[TagEvidence(text=e.text, weight=e.weight) for e in tag.evidence] if options.explain else None,
        )
        for tag in suggestions
    ]
    return SuggestReply(tags=tags, threshold=threshold, model=model.manifest.version)
