"""Where the steps of cloudbuild.yaml leave things for each other, from the root of the upload."""

import json
from pathlib import Path

from deploy.options import Options

BUILT_IN_MODEL = Path("shared/tagwise/model/default")
MODEL = Path("build/release-model")
OPTIONS = Path("build/options.json")
STAGE = Path("build/stage")


def planned_options() -> Options:
    return Options(**json.loads(OPTIONS.read_text()))
