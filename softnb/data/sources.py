"""The bytes of a user's file, wherever it comes from."""

import os
from collections.abc import Mapping
from typing import Any

MAX_BYTES = 50_000_000


def read_bytes(source: Any, limit: int = MAX_BYTES) -> tuple[str, bytes]:
    """The name and the content of a path, an open file, or an ipywidgets upload."""
    source = getattr(source, "value", source)
    if isinstance(source, Mapping) and "content" not in source:  # ipywidgets 7 lists them by name
        source = [{**file, "name": name} for name, file in source.items()]
    if isinstance(source, tuple | list):
        if len(source) != 1:
            raise ValueError(f"Upload one file first: there are {len(source)}.")
        source = source[0]
    if isinstance(source, str | os.PathLike):
        path = os.path.expanduser(source)
        if not os.path.isfile(path):
            if os.path.isdir(path):
                raise ValueError(f"{path} is a folder. Give the path of a file in it.")
            raise FileNotFoundError(f"There is no file {os.path.abspath(path)}.")
        check_size(name := os.path.basename(path), os.path.getsize(path), limit)
        with open(path, "rb", buffering=0) as file:
            content = file.read()
    elif isinstance(source, Mapping):
        name, content = source.get("name", "The upload"), source["content"]
    elif hasattr(source, "read"):
        name = os.path.basename(str(getattr(source, "name", "The file")))
        content = source.getvalue() if hasattr(source, "getvalue") else source.read(limit + 1)
    else:
        raise TypeError(f"Expected a file's path or an upload, not {type(source).__name__}.")
    check_size(name, len(content), limit)
    return name, content.encode() if isinstance(content, str) else bytes(content)


def check_size(name: str, size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise ValueError(
            f"{name} has {size / 1e6:,.1f} MB, and the limit is {limit // 10**6:,} MB. "
            "Save a sample of its rows."
        )
