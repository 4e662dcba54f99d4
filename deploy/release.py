"""The build's last step: deploy what was staged, test it live, and only then give it the traffic."""

import json
import sys
from argparse import ArgumentParser

from deploy import DeployError, build, rollback, service, smoke, vertex
from deploy.cloud import Cloud
from deploy.options import Options


def release(cloud: Cloud, options: Options, image: str) -> None:
    staged = json.loads((build.STAGE / "release.json").read_text())
    first = not service.serving_revisions(cloud)
    vertex.remove_unused(cloud)  # After a build that was cancelled.
    try:
        endpoint = vertex.deploy(cloud, staged["id"], image) if options.vertex else None
        candidate = service.deploy_candidate(cloud, options, endpoint, first)
        smoke.check(candidate["url"], None if options.public else cloud.key(), staged["draft"], staged["reply"])
        service.promote(cloud, candidate["revisionName"])
    except Exception as error:
        print(f"Withdrawing the release. {error}")
        # A new service can't be kept from its traffic, but nobody has been given its URL yet.
        (service.delete if first else service.withdraw_candidate)(cloud)
        raise
    else:
        rollback.delete_unfit_revisions(cloud)
    finally:
        vertex.remove_unused(cloud)


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(description=__doc__)
    for name in ("--project", "--region", "--image"):
        parser.add_argument(name, required=True)
    given = parser.parse_args(arguments)
    release(Cloud(given.project, given.region), build.planned_options(), given.image)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except DeployError as error:
        sys.exit(f"deploy: {error}")
