"""What a project needs before a build: APIs, accounts, roles and the key. Each step can be repeated."""

import secrets
import time

from deploy import DeployError, service, vertex
from deploy.cloud import DEPLOYER, FOLDER_REPOSITORY, FUNCTION, IMAGE_REPOSITORY, SECRET, VERTEX_FUNCTION, Cloud

APIS = ("artifactregistry", "cloudbuild", "cloudresourcemanager", "iam", "run", "secretmanager")
DEPLOYER_ROLES = (
    "artifactregistry.reader",
    "run.admin",
    "run.builder",
    "run.sourceDeveloper",
    "serviceusage.serviceUsageConsumer",
)
PREDICT_ROLE = "tagwisePredict"


def enable_apis(cloud: Cloud, apis: tuple[str, ...] = APIS) -> None:
    cloud.run("services enable", *(f"{api}.googleapis.com" for api in apis))


def prepare(cloud: Cloud, with_vertex: bool) -> None:
    if not cloud.has("secrets", SECRET):
        key = secrets.token_urlsafe(32)
        cloud.run("secrets create", SECRET, "--data-file=-", "--replication-policy=automatic", stdin=key)

    accounts = (DEPLOYER, VERTEX_FUNCTION if with_vertex else FUNCTION)
    new = [account for account in accounts if not cloud.has("iam service-accounts", cloud.email(account))]
    for account in new:
        cloud.run("iam service-accounts create", account)
    for account in accounts:
        _grant(cloud, account, "roles/secretmanager.secretAccessor", "secrets", SECRET)
        _grant(cloud, DEPLOYER, "roles/iam.serviceAccountUser", "iam service-accounts", cloud.email(account))
    for role in DEPLOYER_ROLES:
        _grant(cloud, DEPLOYER, f"roles/{role}", "projects", cloud.project)
    _ensure_repository(cloud, FOLDER_REPOSITORY, "generic")
    if with_vertex:
        _prepare_vertex(cloud)
    if new:
        print("Waiting two minutes for the new roles to take effect.")
        time.sleep(120)


def remove(cloud: Cloud) -> None:
    service.delete(cloud)
    vertex.remove_unused(cloud)
    for repository in filter(cloud.has_repository, (IMAGE_REPOSITORY, FOLDER_REPOSITORY)):
        cloud.run("artifacts repositories delete", repository, cloud.in_location)
    if cloud.has("secrets", SECRET):
        cloud.run("secrets delete", SECRET)
    bindings = cloud.get("projects get-iam-policy", cloud.project)["bindings"]
    for email in map(cloud.email, (DEPLOYER, FUNCTION, VERTEX_FUNCTION)):
        for binding in bindings:
            if f"serviceAccount:{email}" in binding["members"]:
                grant = (f"--member=serviceAccount:{email}", f"--role={binding['role']}", "--all")
                cloud.run("projects remove-iam-policy-binding", cloud.project, *grant)
        if cloud.has("iam service-accounts", email):
            cloud.run("iam service-accounts delete", email)


def _prepare_vertex(cloud: Cloud) -> None:
    enable_apis(cloud, ("aiplatform",))
    # The predefined role that can predict can also create billed resources.
    if not cloud.has("iam roles", PREDICT_ROLE):
        cloud.run("iam roles create", PREDICT_ROLE, "--permissions=aiplatform.endpoints.predict", "--stage=GA")
    _grant(cloud, VERTEX_FUNCTION, f"projects/{cloud.project}/roles/{PREDICT_ROLE}", "projects", cloud.project)
    _grant(cloud, DEPLOYER, "roles/aiplatform.user", "projects", cloud.project)
    _ensure_repository(cloud, IMAGE_REPOSITORY, "docker")


def _ensure_repository(cloud: Cloud, name: str, kind: str) -> None:
    if not cloud.has_repository(name):
        cloud.run("artifacts repositories create", name, f"--repository-format={kind}", cloud.in_location)


def _grant(cloud: Cloud, account: str, role: str, kind: str, resource: str) -> None:
    grant = (f"--member=serviceAccount:{cloud.email(account)}", f"--role={role}", "--condition=None")
    for attempts_left in reversed(range(6)):
        try:
            cloud.run(f"{kind} add-iam-policy-binding", resource, *grant)
            return
        except DeployError:  # A new account is unknown to IAM for up to a minute.
            if not attempts_left:
                raise
            time.sleep(15)
