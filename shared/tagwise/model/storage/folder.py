"""A model as a folder. docs/model.md describes the format."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import safetensors.numpy
from pydantic import TypeAdapter

from tagwise.errors import TagwiseError
from tagwise.model.base import Manifest, Model
from tagwise.model.demo import DemoModel
from tagwise.model.ranked import RankedModel
from tagwise.model.storage.retired import RETIRED_FILE, RetiredTag, read_retired, write_retired

DEFAULT_MODEL = Path(__file__).with_name("default")
FORMAT = 1
MANIFEST_FILE = "model.json"
WEIGHTS_FILE = "weights.safetensors"
CARD_FILE = "README.md"
_FILES = {MANIFEST_FILE, WEIGHTS_FILE, CARD_FILE, RETIRED_FILE}


def load_model(folder: Path | None = None) -> Model:
    folder = folder or DEFAULT_MODEL
    for name in (MANIFEST_FILE, WEIGHTS_FILE, RETIRED_FILE):
        if not (folder / name).is_file():
            raise TagwiseError(f"{folder} is not a whole model folder: it has no {name}.")
    manifest, checksum = _read_manifest(folder / MANIFEST_FILE)
    if _crc32(folder / WEIGHTS_FILE) != checksum:
        raise TagwiseError(f"{folder / WEIGHTS_FILE} is damaged: it does not match its checksum in {MANIFEST_FILE}.")
    arrays = safetensors.numpy.load_file(folder / WEIGHTS_FILE)
    if manifest.design == "demo":
        return DemoModel(manifest, arrays)
    return RankedModel(manifest, arrays, read_retired(folder / RETIRED_FILE))


def save_model(model: Model, card: str, folder: Path, retired: Iterable[RetiredTag] = ()) -> None:
    """Writes beside the folder and then swaps, so an interruption never leaves a mix of two models."""
    folder = folder.resolve()
    check_replaceable(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        weights = safetensors.numpy.save({name: array.copy() for name, array in model.arrays.items()})  # In C order.
        (new / WEIGHTS_FILE).write_bytes(weights)
        manifest = {"format": FORMAT, "crc32": zlib.crc32(weights), **asdict(model.manifest)}
        (new / MANIFEST_FILE).write_text(json.dumps(manifest, indent=2) + "\n")
        (new / CARD_FILE).write_text(card, encoding="utf-8")
        write_retired(retired, new / RETIRED_FILE)
        try:
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)


def check_replaceable(folder: Path) -> None:
    """Saving replaces the whole folder, so it must hold nothing but a model."""
    if not folder.exists():
        return
    names = {path.name for path in folder.iterdir()} - {".DS_Store"}
    if foreign := names - _FILES if names >= {MANIFEST_FILE, WEIGHTS_FILE} else names:
        raise TagwiseError(f"{folder} holds {min(foreign)}, which a new model would replace. Choose another folder.")


def _crc32(path: Path) -> int:
    """In blocks, since making room for a second copy of the weights would slow every start."""
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(2**16):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _read_manifest(path: Path) -> tuple[Manifest, int]:
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] > FORMAT:
            raise TagwiseError(
                f"{path} has format {fields['format']}, but this Tagwise reads {FORMAT}. Upgrade Tagwise."
            )
        return TypeAdapter(Manifest).validate_python(fields), fields["crc32"]
    except (ValueError, KeyError, TypeError) as error:
        raise TagwiseError(f"{path} is damaged: {' '.join(str(error).split()[:20])}") from error
