"""Install the course as its users do, outside the checkout, and run lessons from each install."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.lessons import ROOT

UV = (sys.executable, "-m", "uv")
PYTHONS = ("3.11", "3.12", "3.13")
REPORTED = "numpy scipy scikit-learn pandas matplotlib cvxpy piqp numba jupyterlab anywidget"
NOBODY = 65534

# The kernel itself listens and never dials, so any of these events is a lesson's doing.
NO_NETWORK = """\
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        raise RuntimeError(f"A lesson used the network: {event}{arguments}")
sys.addaudithook(refuse)
"""


def _call(*command: str | Path) -> None:
    subprocess.run(command, check=True)


@dataclass
class Trial:
    """One install, in an empty folder."""

    folder: Path
    lessons: Sequence[str]
    variables: dict[str, str] = field(default_factory=dict)
    user: int | None = None

    @property
    def environment(self) -> Path:
        return self.folder / "environment"

    @property
    def python(self) -> Path:
        return self.environment / "bin" / "python"

    def wheel(self) -> Path:
        # By way of a source archive, so that the archive is shown to be complete too.
        _call(*UV, "build", "--quiet", "--out-dir", self.folder / "dist", ROOT)
        return next(self.folder.glob("dist/*.whl"))

    def clone(self) -> Path:
        _call("git", "clone", "--quiet", ROOT, self.folder / "clone")
        return self.folder / "clone"

    def pip_install(self, *what: str | Path, python: str = sys.executable) -> None:
        _call(python, "-m", "venv", self.environment)
        _call(self.python, "-m", "pip", "install", "--quiet", *what)

    def run(self, program: str, *arguments: str | Path) -> None:
        home = self.folder / "home"
        variables = {"HOME": str(home), "PATH": os.defpath, "LANG": "C.UTF-8", **self.variables}
        variables["OPENBLAS_NUM_THREADS"] = "1"
        command = [self.environment / "bin" / program, *arguments]
        subprocess.run(command, check=True, cwd=home, env=variables, user=self.user)

    def run_lessons(self) -> None:
        """Copy the course out of the install, and run the chosen lessons in both languages."""
        home = self.folder / "home"
        startup = home / ".ipython" / "profile_default" / "startup" / "no_network.py"
        startup.parent.mkdir(parents=True)
        startup.write_text(NO_NETWORK, encoding="utf-8")
        if self.user is not None:
            _call("chown", "-R", str(self.user), home)
        versions = f"*(f'{{name}} {{version(name)}},' for name in {REPORTED.split()})"
        imports = "import sys; from importlib.metadata import version"
        self.run("python", "-c", f"{imports}; print({versions}, 'Python', sys.version.split()[0])")
        for language in ("en", "ja"):
            self.run("svmlib", "lab", "--copy-only", "--lang", language)
        chosen = [path for number in self.lessons for path in home.rglob(f"{number}_*.ipynb")]
        if not chosen:
            raise SystemExit(f"The install has no lesson numbered {self.lessons}.")
        self.run("jupyter-execute", *sorted(chosen))


def wheel(trial: Trial) -> None:
    trial.pip_install(trial.wheel())
    trial.run_lessons()


def git(trial: Trial) -> None:
    trial.pip_install(f"git+{ROOT.as_uri()}")
    trial.run_lessons()


def pythons(trial: Trial) -> None:
    built = trial.wheel()
    for version in PYTHONS:
        each = Trial(trial.folder / version, trial.lessons)
        each.pip_install(built, python=f"python{version}")
        each.run_lessons()


def lowest(trial: Trial) -> None:
    _call(*UV, "venv", "--quiet", "--python", sys.executable, trial.environment)
    install = (*UV, "pip", "install", "--quiet", "--python", trial.python)
    # Only requirements that are named to uv count as direct.
    _call(*install, "--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml", trial.wheel())
    trial.run_lessons()


def conda(trial: Trial) -> None:
    file = trial.clone() / "environment.yml"
    _call("micromamba", "create", "--yes", "--quiet", "--prefix", trial.environment, "--file", file)
    trial.run_lessons()


def notebook7(trial: Trial) -> None:
    trial.pip_install(trial.wheel(), "notebook>=7,<8")
    trial.run_lessons()


def awkward(trial: Trial) -> None:
    """Spaces and Japanese in every path, an ASCII locale, and a package that cannot be written."""
    locale = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    # Root may write anywhere, so it hands the lessons to a user who may not.
    # That user cannot reach a Python in root's home either.
    user, python = (NOBODY, "/usr/bin/python3") if os.geteuid() == 0 else (None, sys.executable)
    trial.folder.chmod(0o755)
    trial = Trial(trial.folder / "私の 講義 folder", trial.lessons, locale, user)
    trial.pip_install(trial.wheel(), python=python)
    _call("chmod", "-R", "a-w", trial.environment)
    trial.run_lessons()


WAYS: dict[str, Callable[[Trial], None]] = {
    way.__name__: way for way in (wheel, git, pythons, lowest, conda, notebook7, awkward)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.installs", description=__doc__)
    parser.add_argument("way", choices=WAYS)
    parser.add_argument("lessons", metavar="NN", nargs="*", default=["02"], help="?? runs all")
    options = parser.parse_args()
    start = time.perf_counter()
    with TemporaryDirectory() as folder:
        WAYS[options.way](Trial(Path(folder), options.lessons))
    print(f"{options.way}: passed in {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
