from deploy.operations import MOST_MINUTES, POLL_SECONDS
from tests.deploy.command import deployed, fails


def polls(minutes):
    return minutes * 60 // POLL_SECONDS


def is_clear(gcloud):
    return not gcloud.unfinished and not gcloud.things["ai endpoints"] and not gcloud.things["ai models"]


def test_a_deployment_of_over_half_an_hour_is_waited_for(gcloud):
    gcloud.polls_to_deploy = polls(50)
    deployed(gcloud, "--vertex")
    assert len(gcloud.billed_models) == len(gcloud.operations) == 1


def test_one_that_is_given_up_leaves_no_billed_node(gcloud):
    gcloud.polls_to_deploy = polls(MOST_MINUTES + 10)
    assert "still runs" in fails(gcloud, "--vertex")
    assert is_clear(gcloud)


def test_one_that_outlives_its_build_is_cleared_by_the_next(gcloud):
    gcloud.polls_to_deploy = polls(2 * MOST_MINUTES + 10)
    assert "Deploy again" in fails(gcloud, "--vertex") and gcloud.unfinished
    deployed(gcloud)
    assert is_clear(gcloud)


def test_one_that_fails_says_why(gcloud):
    gcloud.deploy_error = {"code": 8, "message": "Quota exceeded."}
    assert "Quota exceeded" in fails(gcloud, "--vertex")
    assert is_clear(gcloud)
