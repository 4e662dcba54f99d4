import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import takewhile

import pytest
import yaml

from deploy import build, operations
from deploy.options import Options
from tagwise.model import DEFAULT_MODEL
from tests.emulator.discovery import assert_follows, description
from tests.support import ROOT, require

FILE = ROOT / "cloudbuild.yaml"
BUILD = yaml.safe_load(FILE.read_text())
STEPS = {step["id"]: step for step in BUILD["steps"]}
OFFLINE = {
    "CLOUDSDK_CORE_CHECK_GCE_METADATA": "False",
    "CLOUDSDK_COMPONENT_MANAGER_DISABLE_UPDATE_CHECK": "1",
    "CLOUDSDK_CORE_DISABLE_USAGE_REPORTING": "1",
}


def test_it_follows_its_schema_and_the_apis_description():
    subprocess.run([sys.executable, "-m", "check_jsonschema", "--builtin-schema=vendor.cloudbuild", FILE], check=True)
    assert_follows(description("cloudbuild"), "Build", BUILD)


def test_every_substitution_is_defined_and_used():
    words = " ".join(word for step in STEPS.values() for word in [*step.get("args", []), *step.get("env", [])])
    assert set(re.findall(r"\$\{?(\w+)", words)) - {"PROJECT_ID", "BUILD_ID"} == set(BUILD["substitutions"])
    for step in STEPS.values():  # A script sees no substitutions, only its step's variables.
        variables = {setting.partition("=")[0] for setting in step.get("env", [])}
        assert set(re.findall(r"\$\{?(\w+)", step.get("script", ""))) == variables
        assert "script" not in step or not {"args", "entrypoint"} & set(step)


def test_each_step_waits_for_the_one_before():
    assert list(STEPS) == ["test", "plan", "stage", "model-image", "release"]
    assert [step.get("waitFor") for step in STEPS.values()] == [None, *([name] for name in list(STEPS)[:-1])]


@pytest.mark.parametrize(("vertex", "commands"), [(True, ["build", "push"]), (False, [])])
def test_the_plan_says_whether_to_build_the_image_that_the_release_deploys(vertex, commands, tmp_path):
    (tmp_path / "build").mkdir()
    (tmp_path / build.OPTIONS).write_text(json.dumps(asdict(Options(vertex=vertex))))
    step = STEPS["model-image"]
    settings = dict(setting.split("=") for setting in step["env"])
    script = 'docker() { echo "$@"; }\n' + step["script"]
    calls = subprocess.check_output(["/bin/sh", "-c", script], env=settings, cwd=tmp_path, text=True).splitlines()
    assert f"MODEL={build.MODEL} " in script and f"!{build.MODEL}\n" in (ROOT / ".dockerignore").read_text()
    assert [call.split()[0] for call in calls] == commands
    assert all(settings["IMAGE"] in call for call in calls)
    assert f"--image={settings['IMAGE']}" in STEPS["release"]["args"]


@pytest.mark.parametrize("step", ["plan", "release"])
def test_the_steps_in_gclouds_image_need_only_the_standard_library(step):
    subprocess.run([sys.executable, "-S", "-m", f"deploy.{step}", "--help"], cwd=ROOT, check=True)


def test_the_build_outlasts_its_waits_for_vertex():
    assert int(BUILD["timeout"].removesuffix("s")) > 3 * 60 * operations.MOST_MINUTES


def test_the_upload_holds_what_the_build_needs_and_nothing_else(tmp_path):
    needed = {"pyproject.toml", "deploy/stage.py", "shared/tagwise/model/default/a", "build/uploaded-model/base/a"}
    others = {".env", "questions.jsonl", ".venv/a", "build/stage/a", "shared/__pycache__/a"}
    # The file has Git's syntax, so Git can say what it leaves out.
    shutil.copy(ROOT / ".gcloudignore", tmp_path / ".gitignore")
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    ignored = subprocess.check_output(["git", "check-ignore", *needed, *others], cwd=tmp_path, text=True)
    assert set(ignored.split()) == others


def test_every_gcloud_flag_is_in_the_offline_help(gcloud, tmp_path):
    require(shutil.which("gcloud"), "gcloud")
    for options in (["--vertex", "--model", DEFAULT_MODEL], ["--no-vertex", "--public"], ["--remove"]):
        assert gcloud.deploy(*options, input="y\n").exit_code == 0
    used = defaultdict(set)
    for command, flags in gcloud.calls:
        used[command] |= set(flags)
    for line in re.findall(r"^    .*?gcloud (.+)", (ROOT / "docs" / "deploy.md").read_text(), re.MULTILINE):
        words = shlex.split(line)
        command = takewhile(lambda word: re.fullmatch(r"(?!tagwise|latest)[a-z][a-z-]*", word), words)
        used[" ".join(command)] |= {word.partition("=")[0] for word in words if word.startswith("--")}

    def unknown_flags(command):
        environment = os.environ | OFFLINE | {"CLOUDSDK_CONFIG": str(tmp_path / command)}
        text = subprocess.check_output(["gcloud", *command.split(), "--help"], env=environment, text=True)
        text = re.sub(r"\x1b\[\d*m", "", text)
        text = " ".join(re.findall(r"^(?:SYNOPSIS|GCLOUD WIDE FLAGS)\n(.+?)\n\n", text, re.MULTILINE | re.DOTALL))
        known = set(re.findall(r"--[a-z-]+", f"{text} {text.replace('[no-]', '')} {text.replace('[no-]', 'no-')}"))
        return [f"{command} {flag}" for flag in used[command] - known]

    with ThreadPoolExecutor(2) as pool:
        assert [flag for flags in pool.map(unknown_flags, used) for flag in flags] == []
