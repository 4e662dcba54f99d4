from tagwise.service.http.limits import MAX_BATCH_DRAFTS
from tests.reference import DRAFTS, assert_matches
from tests.service.client import post

REQUESTS = [draft | {"threshold": 0, "limit": 5} for draft in DRAFTS]


def test_each_draft_gets_its_reference_tags(function_url):
    assert_matches([post(function_url, request).json for request in REQUESTS])


def test_batches_get_the_reference_tags(function_url):
    batches = (REQUESTS[start : start + MAX_BATCH_DRAFTS] for start in range(0, len(REQUESTS), MAX_BATCH_DRAFTS))
    replies = (post(f"{function_url}/batch", {"drafts": batch}) for batch in batches)
    assert_matches([result for reply in replies for result in reply.json["results"]])
