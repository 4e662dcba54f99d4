"""The function, as a Cloud Run service with revisions."""

from typing import Any

from deploy import DeployError, build
from deploy.cloud import FUNCTION, SECRET, SERVICE, VERTEX_FUNCTION, Cloud
from deploy.options import Options, options_of, variables_of

CANDIDATE = "candidate"  # A traffic tag, which gives a revision a URL of its own.
CONCURRENCY = 80  # Far more than are worked on at once, so that slow clients can't keep the others out.
THREADS = 8  # The work is bound by one CPU, so more at once would only wait.


def find(cloud: Cloud) -> Any:
    """The service, or None. With no region given, all are searched."""
    services = cloud.get("run services list", *([cloud.in_region] if cloud.region else []))
    return next((service for service in services if service["metadata"]["name"] == SERVICE), None)


def locate(project: str, region: str | None) -> Cloud:
    existing = find(Cloud(project))
    current = existing["metadata"]["labels"]["cloud.googleapis.com/location"] if existing else None
    if current and region and region != current:
        raise DeployError(f"Tagwise runs in {current}. Give that region, or use --remove before moving it.")
    return Cloud(project, current or region or "us-central1")


def revisions(cloud: Cloud) -> Any:
    return cloud.get("run revisions list", f"--service={SERVICE}", cloud.in_region)


def serving_revisions(cloud: Cloud) -> list[Any]:
    """Those that have traffic, or are about to get it."""
    service = find(cloud) or {}
    targets = [target for part in ("spec", "status") for target in service.get(part, {}).get("traffic", [])]
    names = {target["revisionName"] for target in targets if target.get("percent") and "revisionName" in target}
    return [cloud.get("run revisions describe", name, cloud.in_region) for name in names]


def live_options(cloud: Cloud) -> Options:
    """Before the first deployment, the defaults. Of revisions that share the traffic, those of the newest."""
    serving = serving_revisions(cloud)
    newest = max(serving, key=lambda revision: revision["metadata"]["creationTimestamp"], default=None)
    return options_of(newest, find(cloud)) if newest else Options()


def endpoints_in_use(cloud: Cloud) -> set[str | None]:
    return {variables_of(revision).get("TAGWISE_ENDPOINT") for revision in serving_revisions(cloud)}


def deploy_candidate(cloud: Cloud, options: Options, endpoint: str | None, first: bool) -> Any:
    """Returns the new revision's traffic target, with its `url` and `revisionName`."""
    variables = {"THREADS": THREADS, **options.variables, **({"TAGWISE_ENDPOINT": endpoint} if endpoint else {})}
    cloud.run(
        "beta run deploy",  # For --max, which gcloud 528 has only here.
        SERVICE,
        cloud.in_region,
        f"--source={build.STAGE / 'function'}",
        "--function=suggest",
        "--base-image=python313",
        f"--build-service-account={cloud.deployer}",
        f"--service-account={cloud.email(VERTEX_FUNCTION if endpoint else FUNCTION)}",
        "--cpu=1",
        "--cpu-boost",
        "--memory=1Gi",  # Enough for eight of the largest drafts at once.
        "--timeout=15s",
        f"--concurrency={CONCURRENCY}",
        f"--max={options.max_instances}",  # For the service, however many revisions share its traffic.
        f"--max-instances={options.max_instances}",  # For this revision, which that misses while it has only a tag.
        "--set-env-vars=" + ",".join(f"{name}={value}" for name, value in variables.items()),
        "--clear-secrets" if options.public else f"--set-secrets=TAGWISE_API_KEY={SECRET}:latest",
        "--no-invoker-iam-check",  # An extension has no Google identity. The function checks the key itself.
        f"--tag={CANDIDATE}",
        *([] if first else ["--no-traffic"]),  # Cloud Run refuses this for a new service.
    )
    return next(target for target in find(cloud)["status"]["traffic"] if target.get("tag") == CANDIDATE)


def promote(cloud: Cloud, revision: str) -> None:
    _update_traffic(cloud, f"--to-revisions={revision}=100", f"--remove-tags={CANDIDATE}")


def withdraw_candidate(cloud: Cloud) -> None:
    _update_traffic(cloud, f"--remove-tags={CANDIDATE}")


def delete(cloud: Cloud) -> None:
    if find(cloud):
        cloud.run("run services delete", SERVICE, cloud.in_region)


def _update_traffic(cloud: Cloud, *changes: str) -> None:
    cloud.run("run services update-traffic", SERVICE, cloud.in_region, *changes)
