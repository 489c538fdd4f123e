"""One install of the course, used as a learner would: copy it, run lessons, move a slider, save."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import urllib3
from nbformat.v4 import new_code_cell, new_notebook

from svmlib.saving import WIDGET_VIEW
from tools.figure_driver import PATIENCE
from tools.lab_driver import Notebook, chromium
from tools.lessons import ROOT, write

UV = (sys.executable, "-m", "uv")
LIVE_LESSON = "notebooks/02_slack.ipynb"
REPORTED = "numpy scipy scikit-learn pandas matplotlib cvxpy piqp numba jupyterlab anywidget"

# A kernel listens and never dials, so any of these events is a lesson's doing.
_NO_NETWORK = """\
import sys
def refuse_network(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        raise RuntimeError(f"A lesson used the network: {event}{arguments}")
sys.addaudithook(refuse_network)
"""
_GUARD_IS_ON = """\
import sys, unittest
unittest.TestCase().assertRaises(RuntimeError, sys.audit, "socket.connect")
"""
# The jupyter-execute command reads notebooks in the locale's encoding.
_RUN_NOTEBOOKS = """\
import pathlib, sys, nbclient, nbformat
for path in map(pathlib.Path, sys.argv[1:]):
    nbclient.execute(nbformat.read(path, as_version=4), cwd=str(path.parent))
    print("ran", path.parent.name, path.name, flush=True)
"""
_SETTINGS = {
    ".ipython/profile_default/startup/no_network.py": _NO_NETWORK,
    ".jupyter/jupyter_server_config.py": (
        "c.LabApp.expose_app_in_browser = c.JupyterNotebookApp.expose_app_in_browser = True"
    ),
}


def call(*command: str | Path) -> None:
    subprocess.run(command, check=True)


@dataclass
class Trial:
    """`folder` starts empty. The install's programs run with `variables`, as `user`."""

    folder: Path
    lessons: Sequence[str]
    variables: dict[str, str] = field(default_factory=dict)
    user: int | None = None

    def __post_init__(self) -> None:
        self.environment = self.folder / "environment"
        self.python = self.environment / "bin" / "python"
        self.home = self.folder / "home"
        self.course = self.home / "svm-course"

    def wheel(self) -> Path:
        # By way of a source archive, so that the archive is shown to be complete too.
        call(*UV, "build", "--quiet", "--out-dir", self.folder / "dist", ROOT)
        return next(self.folder.glob("dist/*.whl"))

    def clone(self) -> Path:
        call("git", "clone", "--quiet", ROOT, self.folder / "clone")
        return self.folder / "clone"

    def pip_install(self, *what: str | Path, python: str = sys.executable) -> None:
        call(python, "-m", "venv", self.environment)
        call(self.python, "-m", "pip", "install", "--quiet", *what)

    def _command(self, program: str, *arguments: str | Path) -> dict[str, Any]:
        bare = {"HOME": str(self.home), "PATH": os.defpath, "LANG": "C.UTF-8"}
        return {
            "args": [self.environment / "bin" / program, *arguments],
            "env": {**bare, "OPENBLAS_NUM_THREADS": "1", **self.variables},
            "cwd": self.home,
            "user": self.user,
        }

    def _run(self, program: str, *arguments: str | Path) -> None:
        subprocess.run(**self._command(program, *arguments), check=True)

    @contextmanager
    def _serving(self, program: str, *arguments: str | Path) -> Iterator[tuple[str, str]]:
        """Start a server on a free port, and yield the address and token that it prints."""
        command = self._command(program, *arguments, "--no-browser", "--port=0")
        log = self.folder / "server.log"
        with log.open("wb") as file, subprocess.Popen(**command, stderr=file) as server:
            try:
                while not (url := re.search(rb"(http://\S+?)/\S*token=(\w+)\s", log.read_bytes())):
                    if server.poll() is not None:
                        raise SystemExit(log.read_text(encoding="utf-8"))
                    time.sleep(0.2)
                address, token = url[1].decode(), url[2].decode()
                # The address is printed a moment before the server listens.
                urllib3.request(
                    "GET", f"{address}/api", retries=urllib3.Retry(10, backoff_factor=0.1)
                )
                yield address, token
            finally:
                server.terminate()

    def _move_in(self) -> None:
        for name, text in _SETTINGS.items():
            (self.home / name).parent.mkdir(parents=True)
            (self.home / name).write_text(text, encoding="utf-8")
        write(new_notebook(cells=[new_code_cell(_GUARD_IS_ON)]), self.home / "guard.ipynb")
        if self.user is not None:
            call("chown", "-R", str(self.user), self.home)
        versions = f"*(f'{{name}} {{version(name)}},' for name in {REPORTED.split()})"
        imports = "import sys; from importlib.metadata import version"
        self._run("python", "-c", f"{imports}; print({versions}, 'Python', sys.version.split()[0])")
        for language in ("en", "ja"):
            self._run("svmlib", "lab", "--copy-only", "--lang", language)

    def _run_lessons(self) -> None:
        chosen = [path for n in self.lessons for path in sorted(self.course.rglob(f"{n}_*.ipynb"))]
        if not chosen:
            raise SystemExit(f"The install has no lesson numbered {self.lessons}.")
        self._run("python", "-c", _RUN_NOTEBOOKS, self.home / "guard.ipynb", *chosen)

    def _move_a_slider_and_save(self, url: str) -> None:
        with chromium() as browser:
            notebook = Notebook(browser.new_page(), self.course / LIVE_LESSON)
            notebook.page.set_default_timeout(PATIENCE)
            notebook.page.goto(url)
            notebook.wait_for_kernel()
            notebook.page.locator("#jupyterlab-splash").wait_for(state="detached")
            figure = next(notebook.run_all().figures())
            picture, copied = figure.picture(), notebook.path.stat().st_mtime_ns
            figure.press("C", "Home")
            assert figure.picture() != picture, "the slider did not move the figure"
            notebook.panel("panel.context.save()")
        saved = notebook.path.read_bytes()
        assert notebook.path.stat().st_mtime_ns > copied, "the lesson was not saved"
        assert WIDGET_VIEW.encode() not in saved, "the saved lesson holds a widget"

    def use(self, notebook7: bool = False) -> None:
        self._move_in()
        self._run_lessons()
        server: tuple[str, ...] = ("svmlib", "lab")
        if notebook7:
            server = ("jupyter-notebook", "--allow-root", self.course.name)
        with self._serving(*server) as (address, token):
            place = "notebooks" if notebook7 else "lab/tree"
            self._move_a_slider_and_save(f"{address}/{place}/{LIVE_LESSON}?token={token}")
