"""Vertex AI's long operations on loopback, for the project that a `FakeGcloud` holds."""

import json
import re
from urllib.parse import parse_qs, urlsplit

from tests.emulator.discovery import assert_follows, description
from tests.emulator.servers import Handler

PATH = re.compile(r"/v1/(?P<endpoint>projects/1/locations/[\w-]+/endpoints/(?P<id>\w+))(?P<method>.+)")


def vertex_api(project):
    """Time passes when an operation is polled. As on Vertex AI, a deployment can't be cancelled."""

    def view(name):
        operation = project.operations[name]
        outcome = {"done": True, "error": operation["error"]} if operation["error"] else {"done": True}
        return {"name": name} | ({} if operation["polls"] else outcome)

    def poll(name):
        operation = project.operations[name]
        operation["polls"] -= 1
        if not operation["polls"] and not operation["error"]:
            endpoint = project.things["ai endpoints"][operation["endpoint"]]
            endpoint.setdefault("deployedModels", []).append({"id": f"of-{operation['model']}"})

    class Operations(Handler):
        def do_POST(self):  # noqa: N802
            path, body = PATH.fullmatch(self.path), json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if path["method"] != ":deployModel" or self.headers["Authorization"] != "Bearer token":
                return self.reply(400, {"error": {"code": 400}})
            assert_follows(description("aiplatform"), "GoogleCloudAiplatformV1DeployModelRequest", body)
            name = f"{path['endpoint']}/operations/{next(project.ids)}"
            model = body["deployedModel"]["model"].rpartition("/")[2]
            course = {"polls": project.polls_to_deploy, "error": project.deploy_error}
            project.operations[name] = {"endpoint": path["id"], "model": model, **course}
            return self.reply(200, view(name))

        def do_GET(self):  # noqa: N802
            address = urlsplit(self.path)
            name = address.path.removeprefix("/v1/")
            if name in project.operations:
                poll(name)
                is_hiccup = project.operations[name]["polls"] % 10 == 1
                return self.reply(503, b"Unavailable") if is_hiccup else self.reply(200, view(name))
            if not parse_qs(address.query):
                return self.reply(200, {"nextPageToken": "more"})
            return self.reply(200, {"operations": [view(each) for each in project.operations if name in each]})

    return Operations
