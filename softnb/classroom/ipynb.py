"""Notebooks as plain JSON, and the fingerprints that show whether anyone has written in a copy.

Importing nbformat would add a second to every command.
"""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

Cell = dict[str, Any]


def parse_notebook(name: object, content: bytes) -> dict[str, Any]:
    """The notebook in the file `name`, with each cell's source as one string."""
    try:
        notebook = json.loads(content)
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{name} is not a notebook that can be read: {error}.") from None
    return dict(notebook)


def digest(cells: Sequence[Cell]) -> str:
    """A fingerprint of what is written in these cells."""
    written = [[cell["source"], cell.get("attachments", {})] for cell in cells]
    return file_digest(json.dumps(written, sort_keys=True).encode())


def file_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def is_untouched(content: bytes) -> bool:
    """Whether this is a student's copy in which nobody has written."""
    try:
        notebook = parse_notebook("", content)
        return bool(notebook["metadata"]["softnb"]["released"] == digest(notebook["cells"]))
    except (ValueError, KeyError, TypeError):
        return False
