"""The files in a folder or a zip, listed without unpacking it, and zips made of files."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

MAX_FILES = 100_000
_RENAMED = re.compile(r"(?<=\.ipynb)\.(txt|json)$", re.IGNORECASE)  # as some browsers save it


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def stem(self) -> str:
        return PurePosixPath(_RENAMED.sub("", self.parts[-1])).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(_RENAMED.sub("", self.parts[-1])).suffix.lower()


def files_in(source: Path, top: tuple[str, ...], skip: Path | None, stack: ExitStack) -> list[File]:
    """The files of a zip, or those of a folder or a single one under `top`, without `skip`."""
    if not source.exists():
        raise ValueError(f"there is no folder or zip file {source}.")
    if source.is_dir():
        files = list(_in_folder(source, top, skip and skip.resolve()))
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        try:
            files = _in_zip(stack.enter_context(zipfile.ZipFile(source)))
        except zipfile.BadZipFile as error:
            raise ValueError(f"{source} is no folder, and no readable zip file: {error}") from None
    else:
        files = [File((*top, source.name), partial(source.open, "rb"))]  # type: ignore[arg-type]
    if len(files) > MAX_FILES:
        raise ValueError(f"{source} holds {len(files):,} files, and the limit is {MAX_FILES:,}.")
    return files


def _is_clutter(name: str) -> bool:
    hidden = name.startswith(".") and (name.startswith("._") or not name.endswith(".ipynb"))
    return hidden or name in ("__MACOSX", "__pycache__")


def _in_folder(folder: Path, parts: tuple[str, ...], skip: Path | None) -> Iterator[File]:
    def refuse() -> IO[bytes]:
        raise OSError("it is a link or a device, which could lead to someone else's file")

    for path in sorted(folder.iterdir()):
        here = (*parts, path.name.encode(errors="replace").decode())
        if _is_clutter(path.name):
            continue
        if path.is_symlink() or not (path.is_dir() or path.is_file()):
            yield File(here, refuse)
        elif path.is_file():
            yield File(here, partial(path.open, "rb"))  # type: ignore[arg-type]
        elif path.resolve() != skip:
            yield from _in_folder(path, here, skip)


def _in_zip(archive: zipfile.ZipFile) -> list[File]:
    files = []
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        parts = tuple(p for p in re.split(r"[/\\]", entry.filename) if p not in ("", ".", ".."))
        if parts and not entry.is_dir() and not any(map(_is_clutter, parts)):
            files.append(File(parts, partial(archive.open, entry)))
    return files


def zipped(files: Mapping[str, bytes], method: int = zipfile.ZIP_STORED) -> bytes:
    """A zip of these files. The same files give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, file in files.items():
            archive.writestr(zipfile.ZipInfo(name), file, method)
    return content.getvalue()
