"""What students get of a course folder, as files or in a zip, and never a homework's solution."""

import json
import re
import tempfile
import zipfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath
from posixpath import dirname, join, normpath
from typing import Any
from urllib.parse import unquote

from softnb.classroom.ipynb import Cell, is_untouched, parse_notebook
from softnb.course import SETTINGS, Contents, Course, current, read

MAX_FILES, MAX_BYTES = 10_000, 500_000_000
_LINK = re.compile(r"(?<!!)\[([^\]]*)\]\(<?([^):#>]+\.ipynb)[^)]*\)")
_NAMED = re.compile(r"""["'(]([^"'()\n]+\.\w+)(?=["')])""")  # in quotes or in a link
_DATA = re.compile(r"(?i)[^:{}*]+\.([ct]sv|txt|xlsx?|ods|json|np[yz]|png|jpe?g|gif|svg|pdf)")
_WRITES = re.compile(r"""save|write|dump|\.to_|["'][wa]b?["']""")
Files = dict[str, bytes]  # by their names in the course folder, with `/`


def student_files(course: Course) -> tuple[Files, dict[str, str]]:
    """The files that students get, and why each other file is left out."""
    paths = dict(_listing(course.folder))
    lessons = [lesson.path.name for lesson in course.lessons]
    if missing := [name for name in lessons if name not in paths]:
        raise ValueError(f"{SETTINGS} lists {missing[0]}, which is not in {course.folder}.")
    own = {SETTINGS, *lessons, *(f"exercises/{x.exercise_file.name}" for x in course.lessons)}
    own |= {name for name in paths for entry in course.files if _is_within(name, entry)}
    wanted = [name for name in paths if name in own]
    _refuse_too_much(course.folder, [paths[name].stat().st_size for name in wanted])
    files = {name: paths[name].read_bytes() for name in wanted}
    left_out = {name: why for name, content in files.items() if (why := _gives_away(content))}
    if spoiled := [name for name in lessons if name in left_out]:
        raise ValueError(f"{spoiled[0]} cannot be a lesson: {left_out[spoiled[0]]}.")
    files = {name: content for name, content in files.items() if name not in left_out}

    notebooks = _notebooks(files)
    texts = {name: files[name].decode(errors="replace") for name in files if name.endswith(".py")}
    texts |= {n: "\n".join(cell["source"] for cell in nb["cells"]) for n, nb in notebooks.items()}
    named = {path for name, text in texts.items() for path in _paths(name, _NAMED.findall(text))}
    for name in paths.keys() - own:
        if name not in named or name.endswith(".ipynb"):
            left_out[name] = f"{SETTINGS} does not list it, and no lesson reads it"
        elif why := _gives_away(content := paths[name].read_bytes()):
            left_out[name] = why
        else:
            files[name] = content
    _refuse_too_much(course.folder, [len(content) for content in files.values()])
    contents = Contents(course)
    table = {"text/markdown": contents._repr_markdown_(), "text/plain": repr(contents)}
    for name, notebook in notebooks.items():
        cells = [_following(cell, name, table, files) for cell in notebook["cells"]]
        if cells != notebook["cells"]:
            files[name] = json.dumps(
                notebook | {"cells": cells}, indent=1, ensure_ascii=False
            ).encode()
    return dict(sorted(files.items())), dict(sorted(left_out.items()))


def absent_data(files: Files) -> dict[str, str]:
    """The data files and pictures that `files` lack, each with a notebook that needs it."""
    needed, written = {}, set[str]()
    for name, notebook in _notebooks(files).items():
        for cell in notebook["cells"]:
            unused = r"(?m)(^|\s)#.*" if cell["cell_type"] == "code" else r"(?s)(`+).*?\1"
            for line in re.sub(unused, "", cell["source"]).splitlines():
                for path in filter(_DATA.fullmatch, _NAMED.findall(line)):
                    written.update([path] if _WRITES.search(line) else [])
                    if not files.keys() & _paths(name, [path]):
                        needed[path] = name
    return {path: name for path, name in needed.items() if path not in written}


@contextmanager
def opened(source: Path | None) -> Iterator[Course]:
    """The course in a folder or a zip, perhaps inside one more folder; or else the one here."""
    if source is None:
        yield current()
        return
    if source.is_dir():
        yield _course_in(source, source)
        return
    if not source.exists():
        raise ValueError(f"there is no folder or zip file {source}.")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with zipfile.ZipFile(source) as archive:
                _refuse_too_much(source, [entry.file_size for entry in archive.infolist()])
                for path in map(PureWindowsPath, archive.namelist()):
                    if path.anchor or ".." in path.parts:
                        raise ValueError(f"{source} has a file that leads out of it: {path}.")
                archive.extractall(scratch)
        except (zipfile.BadZipFile, RuntimeError) as error:
            raise ValueError(f"{source} is not a readable zip file: {error}") from None
        yield _course_in(Path(scratch), source)


def _course_in(folder: Path, source: Path) -> Course:
    found = list(folder.glob(SETTINGS)) or list(folder.glob(f"*/{SETTINGS}"))
    if len(found) != 1:
        raise ValueError(f"{source} is not a course: it must hold one {SETTINGS}.")
    return read(found[0].parent)


def _listing(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__pycache__":
            continue
        if path.is_dir():
            yield from ((f"{path.name}/{name}", inner) for name, inner in _listing(path))
        elif path.is_file():
            yield path.name, path


def _is_within(name: str, entry: str) -> bool:
    return PurePosixPath(name).is_relative_to(PureWindowsPath(entry).as_posix())


def _refuse_too_much(source: Path, sizes: Collection[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_BYTES:
        raise ValueError(
            f"{source} has {len(sizes):,} files of {sum(sizes) / 1e6:,.0f} MB in all. A course may "
            f"have {MAX_FILES:,} files and {MAX_BYTES / 1e6:.0f} MB."
        )


def _gives_away(content: bytes) -> str:
    if b"BEGIN SOLUTION" in content or b"softnb.classroom.master" in content:
        return "it holds a homework's solutions"
    if b"softnb.practice.homework" in content and not is_untouched(content):
        return "it is a homework that has been written in"
    return ""


def _notebooks(files: Files) -> dict[str, Any]:
    return {name: parse_notebook(name, files[name]) for name in files if name.endswith(".ipynb")}


def _paths(name: str, written: Iterable[str]) -> set[str]:
    """The files that may be meant by paths that are `written` in the file `name`."""
    return {normpath(join(top, unquote(path))) for path in written for top in ("", dirname(name))}


def _following(cell: Cell, name: str, contents: dict[str, str], present: Collection[str]) -> Cell:
    """The cell with this course's contents, and no link to a notebook that it lacks."""

    def unlinked(link: re.Match[str]) -> str:
        return link[0] if normpath(join(dirname(name), unquote(link[2]))) in present else link[1]

    if cell["cell_type"] == "markdown":
        return cell | {"source": _LINK.sub(unlinked, cell["source"])}
    if cell["source"].endswith("contents()") and (outputs := cell.get("outputs")):
        return cell | {"outputs": [*outputs[:-1], outputs[-1] | {"data": contents}]}
    return cell | {"outputs": []} if cell["source"].endswith(("progress()", "menu()")) else cell
