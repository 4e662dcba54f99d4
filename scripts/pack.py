"""The part of the build that runs under Pyodide. Python is shipped as bytecode, which more than halves its start."""

import py_compile
import shutil
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

PROJECT, WHEELS, RUNTIME = Path("/project"), Path("/wheels"), Path("/runtime")
PACKAGES, STANDARD_LIBRARY = Path("/packages"), Path("/standard-library")

CORE = ("*.py", "text/**/*.py", "model/**/*.py")
UNUSED_NUMPY = {"_pyinstaller", "f2py", "fft", "polynomial", "random", "testing", "tests"}


def pack() -> tuple[str | None, str | None]:
    """Writes the two archives. Returns the model's version, or what is wrong with the model."""
    _collect_packages()
    sys.path.append(str(PACKAGES))
    from tagwise import Tagger, TagwiseError

    try:
        version = Tagger(RUNTIME / "model").version
    except TagwiseError as error:
        return None, str(error)
    # The packages are unpacked at each start, which must be quick. The standard library stays in memory as it is.
    _write_archive(RUNTIME / "packages.zip", PACKAGES, ZIP_STORED)
    shutil.unpack_archive(next(path for path in sys.path if path.endswith(".zip")), STANDARD_LIBRARY)
    _write_archive(RUNTIME / "python_stdlib.zip", STANDARD_LIBRARY, ZIP_DEFLATED)
    return version, None


def _collect_packages() -> None:
    for wheel in WHEELS.iterdir():
        with ZipFile(wheel) as archive:
            archive.extractall(PACKAGES, [name for name in archive.namelist() if _is_used(name)])
    for metadata in PACKAGES.glob("*.dist-info"):
        for licence in metadata.rglob("*"):
            if licence.is_file() and ("licenses" in licence.parts or licence.name.startswith("LICENSE")):
                _copy(licence, RUNTIME / "licences" / metadata.stem / licence.relative_to(metadata))
    for pattern in CORE:
        for source in (PROJECT / "shared/tagwise").glob(pattern):
            _copy(source, PACKAGES / source.relative_to(PROJECT / "shared"))
    _copy(PROJECT / "extension/engine/bridge.py", PACKAGES / "bridge.py")


def _is_used(name: str) -> bool:
    package, *rest = name.split("/")
    return package != "numpy" or not (UNUSED_NUMPY.intersection(rest) or "_tests." in name)


def _code_below(folder: Path) -> list[Path]:
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH  # Unlike a time stamp, it is the same in every build.
    for source in folder.rglob("*.py"):
        py_compile.compile(str(source), f"{source}c", doraise=True, invalidation_mode=mode)
    return sorted(path for path in folder.rglob("*") if path.suffix in (".pyc", ".so"))


def _write_archive(path: Path, folder: Path, compression: int) -> None:
    with ZipFile(path, "w") as archive:
        for file in _code_below(folder):
            archive.writestr(ZipInfo(str(file.relative_to(folder))), file.read_bytes(), compression)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(source.read_bytes())
