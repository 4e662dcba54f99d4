from importlib.util import find_spec

import pytest
from hypothesis import settings

from tagwise import Tagger
from tests.garden import write_garden
from tests.support import require, serving, tagwise

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def tagger():
    return Tagger()


@pytest.fixture(scope="session")
def model(tagger):
    return tagger.model


@pytest.fixture(scope="session")
def function_url():
    with serving() as url:
        yield url


@pytest.fixture(scope="session")
def tensorflow():
    require(find_spec("tensorflow"), "TensorFlow")


@pytest.fixture(scope="session")
def small_model(tensorflow, tmp_path_factory):
    """The folder of a model trained on the gardening site, with the word "hose" masked."""
    folder = tmp_path_factory.mktemp("garden")
    result = tagwise("train", write_garden(folder / "garden.jsonl", 300), "--out", folder / "model", "--mask", "hose")
    assert result.returncode == 0, result.stderr
    return folder / "model"
