import os
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from tagwise.errors import TagwiseError
from tagwise.model import DEFAULT_MODEL
from tagwise.service.vertex.storage import download_folder
from tests.emulator.servers import Handler, model_server, running
from tests.service.client import alike, call, post
from tests.support import free_port, tagwise

INSTANCE = {"title": "Group a pandas DataFrame in Python"}
OTHER_OBJECTS = {
    "nested/model.json": b"own",
    "nested/base/": b"",
    "nested/base/model.json": b"base",
    "nested-too/other": b"",
    "stray/../outside": b"",
}


class Storage(Handler):
    """A bucket named `models` that holds the default model in `a model/`, and lists one object a page."""

    def do_GET(self):  # noqa: N802
        address = urlsplit(self.path)
        query = {name: values[0] for name, values in parse_qs(address.query).items()}
        objects = OTHER_OBJECTS | {f"a model/{file.name}": file.read_bytes() for file in DEFAULT_MODEL.iterdir()}
        if not address.path.startswith("/storage/v1/b/models/o"):
            self.reply(403, {"error": {"code": 403, "message": "Access denied."}})
        elif query["alt"] == "media":
            self.reply(200, objects[unquote(address.path.rpartition("/")[2])])
        else:
            names = sorted(n for n in objects if n.startswith(query["prefix"]) and n > query.get("pageToken", ""))
            if "delimiter" in query:
                names = [n for n in names if query["delimiter"] not in n.removeprefix(query["prefix"])]
            self.reply(200, {"items": [{"name": names[0]}], "nextPageToken": names[0]} if names else {})


@pytest.fixture(scope="module")
def storage():
    with running(Storage) as url:
        yield {"STORAGE_EMULATOR_HOST": url}


def test_a_batch_is_answered_in_order(model_server_url, function_url):
    instances = [INSTANCE, {}, {"title": "Undo a git commit", "limit": 1}, INSTANCE | {"tags": ["python"]}]
    reply = post(f"{model_server_url}/predict", {"instances": instances, "parameters": {}})
    assert reply.json == alike({"predictions": [post(function_url, instance).json for instance in instances]})


@pytest.mark.parametrize("instances", [None, [], ["text"], [{"limit": 0}], [{"body": "x"}], [{}] * 101])
def test_bad_instances_are_named(model_server_url, instances):
    reply = post(f"{model_server_url}/predict", {"instances": instances})
    assert reply.error == (400, "invalid_request") and reply.json["error"]["message"].startswith("instances")


def test_drafts_and_searches_can_be_mixed(model_server_url):
    instances = [{"search": "git", "limit": 1}, {"title": "Group a pandas DataFrame", "limit": 1, "tags": ["python"]}]
    predictions = post(f"{model_server_url}/predict", {"instances": instances * 2}).json["predictions"]
    assert [tag["name"] for each in predictions for tag in each["tags"]] == ["git", "pandas"] * 2


@pytest.mark.parametrize("header", [{"Origin": "https://page.example"}, {"Host": "rebound.example"}])
def test_web_pages_are_refused(model_server_url, header):
    assert post(f"{model_server_url}/predict", {"instances": [INSTANCE]}, header).status == 403


def test_the_routes_and_host_are_the_ones_that_vertex_names(model):
    route = "/v1/endpoints/42/deployedModels/7"
    settings = {"AIP_HEALTH_ROUTE": route, "AIP_PREDICT_ROUTE": f"{route}:predict", "AIP_STORAGE_URI": ""}
    with model_server(env=settings | {"AIP_HTTP_PORT": "8080"}) as url:
        assert call("GET", url + route, headers={"Host": "predictor.example"}).json["model"] == model.manifest.version
        assert post(f"{url}{route}:predict", {"instances": [INSTANCE]}).json["predictions"][0]["tags"]
        assert call("GET", f"{url}{route}:predict").error == (405, "method_not_allowed")
        assert post(f"{url}/predict", {"instances": [INSTANCE]}).error == (404, "not_found")


def test_the_model_can_come_from_cloud_storage(storage, function_url):
    with model_server(env=storage | {"AIP_STORAGE_URI": "gs://models/a model"}) as url:
        reply = post(f"{url}/predict", {"instances": [INSTANCE]})
    assert reply.json["predictions"] == [post(function_url, INSTANCE).json]


@pytest.mark.parametrize(("uri", "cause"), [("gs://models/other", "no files"), ("gs://private/model", "403")])
def test_a_model_that_cannot_be_fetched_is_not_replaced_by_the_built_in_one(storage, uri, cause):
    environment = os.environ | storage | {"AIP_STORAGE_URI": uri}
    result = tagwise("serve-model", "--port", free_port(), env=environment, timeout=60)
    assert result.returncode == 1 and uri in result.stderr and cause in result.stderr


def test_subfolders_are_fetched_and_nothing_lands_outside_the_folder(storage, tmp_path, monkeypatch):
    monkeypatch.setenv("STORAGE_EMULATOR_HOST", storage["STORAGE_EMULATOR_HOST"])
    download_folder("gs://models/nested/", tmp_path / "model")
    with pytest.raises(TagwiseError, match="outside"):
        download_folder("gs://models/stray", tmp_path / "model")
    files = {str(file.relative_to(tmp_path)): file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}
    assert files == {"model/model.json": b"own", "model/base/model.json": b"base"}
