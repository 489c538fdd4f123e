"""`svmlib lab` as a learner starts it."""

import json
import os
import re
import shutil
import subprocess
import sysconfig

import psutil
import pytest
import requests
import urllib3
from nbformat.v4 import new_code_cell, new_notebook, new_output

from svmlib.saving import WIDGET_VIEW


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    folder = home / "私の course"
    command = shutil.which("svmlib", path=sysconfig.get_path("scripts"))
    private = {f"JUPYTER_{name}_DIR": str(home / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    with subprocess.Popen(
        [command, "lab", folder, "--no-browser", "--port", "0"],
        env={**os.environ, **private},
        stderr=subprocess.PIPE,
    ) as process:
        try:
            printed = (re.search(rb"(http://\S+?)(/\S+)\?token=(\w+)", s) for s in process.stderr)
            address, page, token = map(bytes.decode, next(filter(None, printed)).groups())
            # The address is printed a moment before the server listens.
            urllib3.request("GET", f"{address}/api", retries=urllib3.Retry(10, backoff_factor=0.1))
            yield {"pid": process.pid, "folder": folder, "at": address, "page": page, "key": token}
        finally:
            process.terminate()
            process.communicate()


def test_it_opens_at_lesson_00_on_localhost_only_behind_a_token(server):
    assert server["page"] == "/lab/tree/notebooks/00_start_here.ipynb"
    contents = f"{server['at']}/api/contents/data/penguins.csv"
    assert requests.get(contents, params={"token": server["key"]}, timeout=30).status_code == 200
    assert requests.get(contents, timeout=30).status_code == 403
    sockets = psutil.Process(server["pid"]).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_saving_keeps_a_live_figure_as_its_picture(server):
    bundle = {WIDGET_VIEW: {"model_id": "1"}, "image/png": "AA=="}
    cell = new_code_cell(outputs=[new_output("display_data", bundle, metadata={"svmlib": True})])
    requests.put(
        f"{server['at']}/api/contents/saved.ipynb",
        params={"token": server["key"]},
        json={"type": "notebook", "content": new_notebook(cells=[cell])},
        timeout=30,
    ).raise_for_status()
    saved = json.loads((server["folder"] / "saved.ipynb").read_bytes())
    assert saved["cells"][0]["outputs"][0]["data"] == {"image/png": "AA=="}
