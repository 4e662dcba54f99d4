from tests.reference import DRAFTS, assert_matches
from tests.service.client import post


def test_the_model_server_gives_the_reference_tags(vertex):
    assert_matches([post(vertex.url, draft | {"threshold": 0, "limit": 5}).json for draft in DRAFTS])
    assert len(vertex.calls) == len(DRAFTS)
