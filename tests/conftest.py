import os
from pathlib import Path

import pytest
from hypothesis import settings

import svmlib

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference_data():
    """The folder of public files with known answers, which the repository does not carry."""
    folder = os.environ.get("SVMLIB_REFERENCE_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("SVMLIB_REFERENCE_DATA does not name the folder of public reference files")
    return Path(folder)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    svmlib.set_language("en")
