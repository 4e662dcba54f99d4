"""Models on Vertex AI. Each release has its own endpoint, so none gets traffic before the function that calls it."""

from typing import Any

from deploy import operations, service
from deploy.cloud import IMAGE_REPOSITORY, Cloud, short_name

_LABEL, _OWNER = "managed-by", "tagwise"
_ONE_NODE = {"machineSpec": {"machineType": "e2-standard-2"}, "minReplicaCount": 1, "maxReplicaCount": 1}


def deploy(cloud: Cloud, release: str, image: str) -> str:
    """Returns the name of an endpoint that serves the release. One that already does is kept."""
    name = f"tagwise-{release}"
    container = (
        f"--container-image-uri={image}",
        "--container-health-route=/health",
        "--container-predict-route=/predict",
    )
    model = _ensure(cloud, "models", "upload", name, *container)
    endpoint = _ensure(cloud, "endpoints", "create", name)
    if not _deployed_models(cloud, endpoint):
        deployed = {"model": model, "displayName": name, "dedicatedResources": _ONE_NODE}
        operations.run(cloud, f"{endpoint}:deployModel", {"deployedModel": deployed, "trafficSplit": {"0": 100}})
    return endpoint


def remove_unused(cloud: Cloud) -> None:
    """Removes each of our endpoints and models that no revision with traffic calls."""
    if not cloud.has_repository(IMAGE_REPOSITORY):  # Then nothing of ours is on Vertex AI, and the API may be off.
        return
    in_use = service.endpoints_in_use(cloud)
    kept = set()
    for endpoint in _ours(cloud, "endpoints"):
        if endpoint["name"] in in_use:
            kept.add(endpoint["displayName"])
            continue
        operations.cancel_all(cloud, endpoint["name"])
        target = (short_name(endpoint["name"]), cloud.in_region)
        for deployed in _deployed_models(cloud, endpoint["name"]):
            cloud.run("ai endpoints undeploy-model", *target, f"--deployed-model-id={deployed['id']}")
        cloud.run("ai endpoints delete", *target)
    for model in _ours(cloud, "models"):
        if model["displayName"] not in kept:
            cloud.run("ai models delete", short_name(model["name"]), cloud.in_region)


def _ensure(cloud: Cloud, kind: str, verb: str, name: str, *arguments: str) -> str:
    def by_name() -> dict[str, str]:
        return {item["displayName"]: item["name"] for item in _ours(cloud, kind)}

    if name not in by_name():
        identity = (f"--display-name={name}", f"--labels={_LABEL}={_OWNER}")
        cloud.run(f"ai {kind} {verb}", cloud.in_region, *identity, *arguments)
    return by_name()[name]


def _ours(cloud: Cloud, kind: str) -> list[Any]:
    return [
        item for item in cloud.get(f"ai {kind} list", cloud.in_region) if item.get("labels", {}).get(_LABEL) == _OWNER
    ]


def _deployed_models(cloud: Cloud, endpoint: str) -> Any:
    return cloud.get("ai endpoints describe", short_name(endpoint), cloud.in_region).get("deployedModels", [])
