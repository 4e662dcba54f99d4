"""Deployment to Google Cloud. `plan` and `release` run in gcloud's image, so they use the standard library alone."""

from pathlib import Path

ROOT = Path(__file__).parent.parent


class DeployError(Exception):
    """Its message is one line that names the cause."""
