"""Writes a model folder."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import safetensors.numpy

from tagwise.errors import TagwiseError
from tagwise.model import Model
from tagwise.model.renames import RetiredTag
from tagwise.model.storage.folder import CARD_FILE, MANIFEST_FILE, WEIGHTS_FILE
from tagwise.model.storage.manifest import FORMAT
from tagwise.model.storage.retired import RETIRED_FILE
from tagwise.tag_names.table import write_retired

_FILES = {MANIFEST_FILE, WEIGHTS_FILE, CARD_FILE, RETIRED_FILE}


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
