"""`npm run build` and `npm run zip`."""

import json
import shutil
import subprocess
from zipfile import ZipFile

import pytest

from tests.browser.chromium import npm_file
from tests.browser.project import copy_model, copy_project, npm_run

RUNTIME = "extension/engine/runtime"


@pytest.fixture(scope="module")
def packages(built_project):
    npm_run(built_project, "zip")
    return {store: built_project / f"dist/tagwise-{store}.zip" for store in ("chrome", "firefox")}


@pytest.mark.parametrize(("store", "background"), [("chrome", "service_worker"), ("firefox", "scripts")])
def test_package_holds_the_whole_extension_and_the_licences(built_project, packages, store, background):
    folder = built_project / "extension"
    with ZipFile(packages[store]) as archive:
        names = set(archive.namelist())
        manifest = json.loads(archive.read("manifest.json"))
    assert names == {"LICENSE", *(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())}
    assert set(manifest["background"]) == {background, "type"}
    licences = " ".join(name for name in names if name.startswith("engine/runtime/licences/"))
    requirements = (built_project / "scripts/requirements.txt").read_text().splitlines()[1:]
    for part in "MPL-2.0", "Python-2.0", *(line.split("==")[0].replace("-", "_") for line in requirements):
        assert part in licences


def test_firefox_store_finds_no_fault_in_our_files(packages, tmp_path):
    shutil.unpack_archive(packages["firefox"], tmp_path)
    command = [shutil.which("node"), npm_file("web-ext/bin/web-ext.js"), "lint", "--output=json"]
    result = subprocess.run(command, cwd=tmp_path, env={"NO_UPDATE_NOTIFIER": "1"}, capture_output=True, check=True)
    report = json.loads(result.stdout)
    assert report["errors"] == report["notices"] == []
    # Pyodide's unchanged files have `eval` and `import()`, which the manifest's policy confines.
    assert [each for each in report["warnings"] if not each["file"].startswith("engine/runtime/pyodide.")] == []


def test_another_model_is_bundled_whole_and_a_bad_one_changes_nothing(load_extension, tmp_path):
    project = copy_project(tmp_path)
    model = copy_model(tmp_path / "my model", "mine")
    (model / "notes").mkdir()
    (model / "notes/100% #1.txt").write_text("In a folder of its own")
    npm_run(project, "build", "--model", "my model")
    assert (project / RUNTIME / "model/notes/100% #1.txt").exists()

    (model / "weights.safetensors").write_bytes(b"Cut short")
    for folder, cause in (model, "damaged"), (tmp_path / "scripts", "has no model.json"):
        result = npm_run(project, "build", "--model", folder, check=False)
        assert result.returncode == 1
        assert str(folder) in result.stderr and cause in result.stderr and len(result.stderr.splitlines()) == 1
    assert "model mine" in load_extension("chromium", project).tell_worker(type="status")["message"]
