"""A Jupyter server extension that saves live figures as pictures.

Installing the package enables it (etc/svmlib.json), however Jupyter is then started.
"""

from typing import Any

from jupyter_server.serverapp import ServerApp

from svmlib.saving import strip_live_views


def before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        strip_live_views(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    server.contents_manager.register_pre_save_hook(before_saving)
