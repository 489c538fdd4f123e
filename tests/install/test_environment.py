import tomllib

import yaml

from tools.lessons import ROOT


def test_environment_yml_asks_for_what_pyproject_does():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    python, *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    wanted = {line.replace("matplotlib-base", "matplotlib") for line in conda + pip["pip"]}
    assert wanted == {*project["dependencies"], "pip", "."}
    assert python.startswith(f"python{project['requires-python']}")
