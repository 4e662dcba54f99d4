"""What thread.js calls in Python. Requests and replies are the function's, as JSON."""

import gc
import json
import shutil
from pathlib import Path

from tagwise import Tagger, TagwiseError

_open: list[Tagger] = []


def open_model(folder: str) -> str | None:
    """Replaces the model, and deletes the folder, which lies in memory. Returns what is wrong with it, if anything."""
    _open.clear()
    gc.collect()  # WebAssembly's memory never shrinks, so the new model should take the place of the old.
    try:
        _open.append(Tagger(folder))
    except TagwiseError as error:
        return str(error).replace(folder, Path(folder).name)
    finally:
        shutil.rmtree(folder)
    return None


def answer(request: str) -> str:
    try:
        return json.dumps(_open[0].suggest(**json.loads(request)).as_json())
    except TagwiseError as error:
        return json.dumps({"tags": [], "problem": {"message": str(error)}})
