import os
import stat
import subprocess
import sys

import pytest

from tagwise.errors import TagwiseError
from tagwise.output import check_output, output_file, output_folder, spreadsheet_text


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.csv"
    path.write_text("old")
    return path


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_refused_under_any_name(old, tmp_path, link):
    link(old, tmp_path / "other.csv")
    for output, source in [(old, old), (tmp_path / "other.csv", old), (old, tmp_path), (tmp_path, old)]:
        with pytest.raises(TagwiseError, match="among the files to read"):
            check_output(output, [source])


def test_only_an_earlier_result_is_replaced(old):
    check_output(old, is_ours=lambda path: path.read_text() == "old")
    with pytest.raises(TagwiseError, match="not an earlier result"):
        check_output(old, is_ours=lambda path: False)


def test_an_unwritable_place_is_found_at_once_and_a_good_one_is_left_untouched(old, tmp_path):
    check_output(tmp_path / "new" / "deep" / "out.csv", [old, tmp_path / "missing.csv"])
    assert list(tmp_path.iterdir()) == [old]
    os.mkfifo(tmp_path / "pipe")
    for path in (old / "out.csv", tmp_path / "pipe"):
        with pytest.raises(TagwiseError, match="Can't write"):
            check_output(path)


def test_replacing_a_file_keeps_its_mode_and_its_link(old, tmp_path):
    old.chmod(0o600)
    (link := tmp_path / "link.jsonl").symlink_to(old)
    with output_file(link) as new:
        assert new.name == link.name
        new.write_text("new")
    assert (link.is_symlink(), old.read_text(), mode(old)) == (True, "new", 0o600)


def test_replacing_a_folder_keeps_its_modes_and_its_link(tmp_path):
    (folder := tmp_path / "model").mkdir(0o700)
    (folder / "kept").touch(0o600)
    (folder / "stale").touch()
    (link := tmp_path / "link").symlink_to(folder)
    with output_folder(link) as new:
        (new / "kept").write_text("new")
    assert [(file.name, file.read_text(), mode(file)) for file in folder.iterdir()] == [("kept", "new", 0o600)]
    assert (link.is_symlink(), mode(folder)) == (True, 0o700)


@pytest.mark.parametrize(("output", "name"), [(output_file, "old.csv"), (output_folder, "model")])
def test_an_interruption_leaves_nothing_behind(old, tmp_path, output, name):
    with pytest.raises(SystemExit), output(tmp_path / name) as new:
        new.touch()
        sys.exit(143)
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "old")


def test_a_full_disk_keeps_the_old_file(old, tmp_path):
    program = """
import pathlib, resource, sys
from tagwise.output import output_file
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
with output_file(pathlib.Path(sys.argv[1])) as new:
    new.write_text("x" * 1000)
"""
    result = subprocess.run([sys.executable, "-B", "-c", program, old], capture_output=True, text=True)
    assert "It was left as it was" in result.stderr
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "old")


def test_formulas_become_text_and_nothing_else_changes():
    for formula in ("=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1", "\uff1d1", "-1\n=2"):
        assert spreadsheet_text(formula) == f"'{formula}"
    for text in ("", "c++", "a=b", "-12", "-0.5"):
        assert spreadsheet_text(text) == text
