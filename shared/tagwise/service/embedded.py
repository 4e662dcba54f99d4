"""Answers from a model in this process."""

from tagwise.model import Model
from tagwise.service.http.schema import (
    TAGS_PER_QUESTION,
    Options,
    SuggestedTag,
    SuggestReply,
    SuggestRequest,
    TagEvidence,
)
from tagwise.text import Document, parse


def answer(model: Model, request: SuggestRequest) -> SuggestReply:
    return answer_document(model, parse(request.title, request.body, request.format), request)


def answer_document(model: Model, document: Document, options: Options) -> SuggestReply:
    """Also what the model server runs, which is why both back ends agree."""
    chosen = sorted({model.current_name(tag.strip().lower()) for tag in options.tags if tag.strip()})
    threshold = model.manifest.threshold if options.threshold is None else options.threshold
    limit = options.limit or TAGS_PER_QUESTION - len(chosen)
    suggestions = model.suggest(document, chosen, threshold, limit, options.explain) if limit > 0 else []
    tags = [
        SuggestedTag(
            name=tag.name,
            confidence=tag.confidence,
            evidence=[TagEvidence(text=e.text, weight=e.weight) for e in tag.evidence] if options.explain else None,
        )
        for tag in suggestions
    ]
    return SuggestReply(tags=tags, threshold=threshold, model=model.manifest.version)
