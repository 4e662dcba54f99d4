from dataclasses import replace

from tagwise import Tagger
from tagwise.corpus.prepare.example import clean
from tagwise.evaluation.evaluate import evaluate_model
from tagwise.request import read_request
from tests import reference
from tests.evaluation.word_model import QUESTIONS


def test_evaluation_ranks_the_reference_tags():
    tagger, example = Tagger(), clean(QUESTIONS[0], (), ())
    examples = [replace(example, document=read_request(draft).document) for draft in reference.DRAFTS]
    # An evaluation never tells the model of a chosen tag, so drafts with one are asked directly.
    rankings = [
        tagger.suggest(**draft, threshold=0, limit=5) if draft.get("tags") else ranking[:5]
        for draft, ranking in zip(reference.DRAFTS, evaluate_model(tagger, examples).rankings, strict=True)
    ]
    reference.assert_matches([{"tags": [vars(tag) for tag in ranking]} for ranking in rankings])
