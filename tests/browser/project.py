"""Copies of the project, so that tests neither touch the checkout's own build nor depend on it."""

import json
import shutil
import subprocess

from tagwise.model import DEFAULT_MODEL
from tests.browser.chromium import npm_file
from tests.support import ROOT


def copy_project(folder):
    """With what a fresh clone has for building the extension, after `npm ci`."""
    for name in "extension", "scripts", "shared":
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("runtime", "__pycache__"))
    for name in "package.json", "LICENSE":
        shutil.copy(ROOT / name, folder)
    (folder / "node_modules").symlink_to(npm_file("pyodide").parent)
    return folder


def npm_run(folder, script, *arguments, check=True):
    command = [shutil.which("npm"), "run", "--silent", "--no-update-notifier", script, "--", *map(str, arguments)]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert not check or result.returncode == 0, result.stdout + result.stderr
    return result


def copy_model(folder, version):
    """The built-in model under another version, by which a test tells which one answered."""
    shutil.copytree(DEFAULT_MODEL, folder)
    manifest = folder / "model.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"version": version}))
    return folder
