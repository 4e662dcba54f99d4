"""Runs the deployment command against the fake project."""

import re

from deploy import DeployError


def deployed(gcloud, *options):
    """The URL and the key that the command prints."""
    result = gcloud.deploy(*options)
    assert result.exit_code == 0, (result.output, result.exception)
    assert gcloud.candidate is None
    return re.search(r"Function URL: (.+)\nAPI key: (.+)", result.output).groups()


def fails(gcloud, *options):
    result = gcloud.deploy(*options)
    assert isinstance(result.exception, DeployError), (result.output, result.exception)
    return result.output + str(result.exception)
