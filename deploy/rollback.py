"""Going back to an older revision, which keeps the options that it was deployed with."""

from deploy import DeployError, service, vertex
from deploy.cloud import Cloud
from deploy.options import options_of, variables_of


def roll_back(cloud: Cloud, revision: str) -> None:
    objections = _objections(cloud)
    if revision not in objections:
        fit = ", ".join(name for name, objection in objections.items() if not objection)
        raise DeployError(f"There is no revision {revision}. These can take the traffic: {fit}")
    if objections[revision]:
        raise DeployError(f"{revision} {objections[revision]}. Check out the older commit and deploy that instead.")
    service.promote(cloud, revision)
    vertex.remove_unused(cloud)


def delete_unfit_revisions(cloud: Cloud) -> None:
    """So that a rollback with gcloud or in the console can't reach them either."""
    for revision, objection in _objections(cloud).items():
        if objection:
            print(f"Deleting {revision}, which {objection}.")
            cloud.run("run revisions delete", revision, cloud.in_region)


def _objections(cloud: Cloud) -> dict[str, str | None]:
    """For each revision, why it must not be given the traffic."""
    found, live, endpoints = service.find(cloud), service.live_options(cloud), service.endpoints_in_use(cloud)
    objections: dict[str, str | None] = {}
    for revision in service.revisions(cloud):
        name, options = revision["metadata"]["name"], options_of(revision, found)
        if options.admits_more_than(live):
            objections[name] = "admits callers that the live function refuses"
        elif options.vertex and variables_of(revision)["TAGWISE_ENDPOINT"] not in endpoints:
            objections[name] = "has lost its Vertex AI endpoint"
        else:
            objections[name] = None
    return objections
