"""Keeps the operator's own models in Artifact Registry, so that an update from any machine can deploy one again."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from deploy.cloud import FOLDER_REPOSITORY, Cloud


def store(cloud: Cloud, version: str, folder: Path) -> None:
    with TemporaryDirectory() as temporary:
        archive = shutil.make_archive(str(Path(temporary, "model")), "tar", folder)
        cloud.run("artifacts generic upload", *_place(cloud, version), f"--source={archive}")


def fetch(cloud: Cloud, version: str, folder: Path) -> None:
    with TemporaryDirectory() as temporary:
        cloud.run("artifacts generic download", *_place(cloud, version), f"--destination={temporary}")
        shutil.unpack_archive(Path(temporary, "model.tar"), folder)


def _place(cloud: Cloud, version: str) -> tuple[str, ...]:
    return f"--repository={FOLDER_REPOSITORY}", cloud.in_location, "--package=model", f"--version={version}"
