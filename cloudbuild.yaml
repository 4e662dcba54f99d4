# Submitted by `uv run python -m deploy PROJECT`, which first sets the project up. See docs/deploy.md.
# A substitution that is left empty stays as it is deployed.
substitutions:
  _REGION: us-central1
  _MODEL: "" # A model folder in the upload, or "builtin".
  _MAX_INSTANCES: ""
  _PUBLIC: "" # "true" serves everyone, with no API key.
  _VERTEX: "" # "true" deploys the model to Vertex AI, and has the function call it.
  _ORIGINS: "" # The web origins that may call the function, between spaces, or "none".

steps:
  - id: test
    name: python:3.13-slim
    script: |
      #!/bin/sh
      set -e
      python -m venv build/venv
      build/venv/bin/pip install --quiet --upgrade "pip>=25.1"
      build/venv/bin/pip install --quiet --editable . --group test
      build/venv/bin/pytest --quiet tests/service tests/emulator

  - id: plan
    waitFor: [test]
    name: gcr.io/google.com/cloudsdktool/cloud-sdk:slim
    entrypoint: python3
    args:
      - -m
      - deploy.plan
      - --project=${PROJECT_ID}
      - --region=${_REGION}
      - --build=${BUILD_ID}
      - --model=${_MODEL}
      - --max-instances=${_MAX_INSTANCES}
      - --public=${_PUBLIC}
      - --vertex=${_VERTEX}
      - --origins=${_ORIGINS}

  - id: stage
    waitFor: [plan]
    name: python:3.13-slim
    args: [build/venv/bin/python, -m, deploy.stage]

  - id: model-image
    waitFor: [stage]
    name: gcr.io/cloud-builders/docker
    env:
      - IMAGE=${_REGION}-docker.pkg.dev/${PROJECT_ID}/tagwise-model/server:${BUILD_ID}
    script: |
      #!/bin/sh
      set -e
      if grep --quiet '"vertex": true' build/options.json; then
        docker build --file functions/model/Dockerfile --build-arg MODEL=build/release-model --tag "$IMAGE" .
        docker push "$IMAGE"
      fi

  # Deploys a revision that takes no traffic, smoke-tests its live URL, and only then moves the traffic.
  # It is one step because a failure must still be followed by the removal of what would be billed.
  - id: release
    waitFor: [model-image]
    name: gcr.io/google.com/cloudsdktool/cloud-sdk:slim
    entrypoint: python3
    args:
      - -m
      - deploy.release
      - --project=${PROJECT_ID}
      - --region=${_REGION}
      - --image=${_REGION}-docker.pkg.dev/${PROJECT_ID}/tagwise-model/server:${BUILD_ID}

timeout: 21600s # Outlasts every wait for Vertex AI, so that the release can always clear up.
options:
  logging: CLOUD_LOGGING_ONLY # Required of a build with its own service account.
