"""Open JupyterLab in a work folder."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.parse import quote

from softnb import course
from softnb.files import write_atomically
from softnb.practice.record import STATE
from softnb.show.text import WIDGET_VIEW

NO_NEWS = {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}}
NO_WIDGETS = "JupyterLab cannot show this ipywidgets' controls. Run: pip install -U ipywidgets"
AT_HAND = b"from softnb import drill, hint, progress, review, solution\n"  # in every new kernel


def settings(folder: Path) -> dict[str, dict[str, object]]:
    """Jupyter's settings for the course. An option on the command line overrides any of them."""
    first = course.read(folder).lessons[0].path.name
    return {
        "ServerApp": {"root_dir": str(folder), "ip": "localhost", "allow_root": True},
        "LabApp": {
            "default_url": f"/lab/tree/{quote(first)}",
            # These three would reach for the network.
            "news_url": None,
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
            "extension_manager": "readonly",
        },
        "ContentsManager": {"pre_save_hook": f"{__name__}.keep_stills"},
    }


def keep_stills(model: dict[str, Any], **_: Any) -> None:
    """Save each widget as its picture or text. Without its kernel, it says "model not found"."""
    if model["type"] == "notebook":
        for cell in model["content"]["cells"]:
            for output in cell.get("outputs", []):
                output.get("data", {}).pop(WIDGET_VIEW, None)


def split_options(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words of a command line that are softnb's, and Jupyter's options with their values."""
    from jupyterlab.labapp import LabApp

    plain: list[str] = []
    options: list[str] = []
    for before, word in pairwise(["", *words]):
        is_value = (
            before[:1] == "-" and "=" not in before and before.lstrip("-") not in LabApp.flags
        )
        is_ours = before == "--from" or word.split("=")[0] == "--from"
        (options if not is_ours and (is_value or word[:1] == "-") else plain).append(word)
    return plain, options


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab until the user stops it, and compile the algorithms while it starts."""
    if (version("ipywidgets")[:2], version("jupyterlab-widgets")[:2]) == ("7.", "3."):
        raise ValueError(NO_WIDGETS)  # the pins must allow this pair, since Colab has ipywidgets 7
    warm_up = subprocess.Popen(
        [sys.executable, "-P", "-m", "softnb.classroom.warmup"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    from jupyterlab.labapp import LabApp

    config = folder.resolve() / STATE / "jupyter_server_config.json"
    write_atomically(config, json.dumps(settings(folder.resolve()), indent=1).encode())
    write_atomically(config.parent / "labconfig/page_config.json", json.dumps(NO_NEWS).encode())
    write_atomically(config.parent / "startup.py", AT_HAND)
    os.environ.setdefault("PYTHONSTARTUP", str(config.parent / "startup.py"))
    searched = [str(config.parent), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, searched))
    sys.argv[1:] = options  # JupyterLab reads them from here
    try:
        LabApp.launch_instance()
    finally:
        warm_up.terminate()
