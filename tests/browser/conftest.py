import os

import pytest

from tools import lab_driver


@pytest.fixture(scope="session")
def browser():
    if not lab_driver.CHROMIUM:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Browser tests need Chromium on PATH")
    with lab_driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with lab_driver.running_lab(browser) as lab:
        yield lab


@pytest.fixture
def lab(server):
    """The shared JupyterLab, with this test's tabs and kernels closed afterwards."""
    yield server
    server.close_notebooks()
