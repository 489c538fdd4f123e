"""Install the course as its users do, outside the checkout, and use each install."""

import argparse
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.lessons import ROOT
from tools.trial import UV, Trial, call

PYTHONS = ("3.11", "3.12", "3.13")
NOBODY = 65534


def wheel(trial: Trial) -> None:
    trial.pip_install(trial.wheel())
    trial.use()


def git(trial: Trial) -> None:
    trial.pip_install(f"git+{ROOT.as_uri()}")
    trial.use()


def pythons(trial: Trial) -> None:
    built = trial.wheel()
    for version in PYTHONS:
        each = Trial(trial.folder / version, trial.lessons)
        each.pip_install(built, python=f"python{version}")
        each.use()


def lowest(trial: Trial) -> None:
    call(*UV, "venv", "--quiet", "--python", sys.executable, trial.environment)
    install = (*UV, "pip", "install", "--quiet", "--python", trial.python)
    # Only requirements that are named to uv count as direct.
    call(*install, "--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml", trial.wheel())
    trial.use()


def conda(trial: Trial) -> None:
    file = trial.clone() / "environment.yml"
    call("micromamba", "create", "--yes", "--quiet", "--prefix", trial.environment, "--file", file)
    trial.use()


def notebook7(trial: Trial) -> None:
    trial.pip_install(trial.wheel(), "notebook>=7,<8")
    trial.use(notebook7=True)


def awkward(trial: Trial) -> None:
    """A read-only package: under a Japanese name, and then in an ASCII locale.

    Not both at once, since threadpoolctl, and so scikit-learn, then fails on its own path.
    """
    ascii_only = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    # Root may write anywhere, so it hands the lessons to a user who may not.
    # That user cannot reach a Python in root's home either.
    user, python = (NOBODY, "/usr/bin/python3") if os.geteuid() == 0 else (None, sys.executable)
    trial.folder.chmod(0o755)
    built = trial.wheel()
    for name, variables in {"私の 講義 folder": {}, "ascii locale": ascii_only}.items():
        each = Trial(trial.folder / name, trial.lessons, variables, user)
        each.pip_install(built, python=python)
        call("chmod", "-R", "a-w", each.environment)
        each.use()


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
