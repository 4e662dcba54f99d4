import json

import pytest

from deploy import smoke
from deploy.stage import stage
from tagwise.model import DEFAULT_MODEL
from tests.deploy.environments import install
from tests.emulator.servers import ENDPOINT
from tests.service.client import DRAFT, call, post
from tests.support import free_port, listening


@pytest.mark.parametrize("vertex", [False, True])
def test_the_staged_folder_serves_tags_from_its_own_requirements(tmp_path, model_server_url, vertex):
    stage(DEFAULT_MODEL, tmp_path / "stage", vertex)
    function, release = tmp_path / "stage" / "function", json.loads((tmp_path / "stage" / "release.json").read_text())
    programs = install(tmp_path / "venv", "--requirement", function / "requirements.txt")
    packages = {path.name for path in tmp_path.glob("venv/lib/*/site-packages/*")}
    assert ("googleapiclient" in packages) == vertex and not packages & {"typer", "rich", "pydantic", "lxml"}
    assert release["reply"]["tags"]

    port = free_port()
    command = [programs / "functions-framework", "--target=suggest", "--host=127.0.0.1", f"--port={port}"]
    settings = {"TAGWISE_ENDPOINT": model_server_url + ENDPOINT} if vertex else {}
    with listening(command, port, settings, cwd=function) as url:
        assert "pandas" in post(url, DRAFT | {"format": "markdown"}).names
        assert post(f"{url}/batch", {"drafts": [DRAFT] * 32}).status == 200
        for path in ("/", "/page/common/client.js", "/tags?q=pand"):
            assert call("GET", url + path).status == 200
        smoke.check(url, None, release["draft"], release["reply"])
