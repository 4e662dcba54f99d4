"""The options of a deployment. The live service is their only record, so an update reads them from it."""

from dataclasses import dataclass, replace
from typing import Any

from deploy import DeployError

BUILT_IN = "builtin"
NO_ORIGINS = "none"


@dataclass(frozen=True)
class Options:
    model: str | None = BUILT_IN  # Or the version under which models.py has stored one. None: not recorded.
    max_instances: int = 1
    public: bool = False
    vertex: bool = False
    origins: str = ""  # Between spaces, since gcloud splits its arguments at commas.

    def updated(self, **given: Any) -> "Options":
        """An option given as None stays as it is."""
        options = replace(self, **{name: value for name, value in given.items() if value is not None})
        if options.model is None:
            raise DeployError(
                "The live function does not record which model it has. Say so once: --model DIR, or --model builtin."
            )
        return replace(options, origins="") if options.origins == NO_ORIGINS else options

    def admits_more_than(self, other: "Options") -> bool:
        return self.public > other.public or not set(self.origins.split()) <= set(other.origins.split())

    @property
    def variables(self) -> dict[str, str]:
        """What `options_of` reads back. The function itself ignores the first."""
        origins = {"TAGWISE_ALLOWED_ORIGINS": self.origins} if self.origins else {}
        return {"TAGWISE_DEPLOYED_MODEL": str(self.model), **origins}


def options_of(revision: Any, service: Any) -> Options:
    variables = variables_of(revision)
    caps = (
        revision["metadata"].get("annotations", {}).get("autoscaling.knative.dev/maxScale"),
        service["metadata"].get("annotations", {}).get("run.googleapis.com/maxScale"),
    )
    return Options(
        model=variables.get("TAGWISE_DEPLOYED_MODEL"),
        max_instances=min((int(cap) for cap in caps if cap), default=1),
        public="TAGWISE_API_KEY" not in variables,
        vertex="TAGWISE_ENDPOINT" in variables,
        origins=variables.get("TAGWISE_ALLOWED_ORIGINS", "").replace(",", " "),
    )


def variables_of(revision: Any) -> dict[str, str]:
    """One that comes from a secret has no value here."""
    return {each["name"]: each.get("value", "") for each in revision["spec"]["containers"][0].get("env", [])}
