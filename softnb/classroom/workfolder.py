"""Copy a course to a student's work folder, and never overwrite their work.

`.softnb/course.json` holds a fingerprint of each file as it was last handed out. A file that
still matches is untouched, and may be refreshed.
"""

import glob
import hashlib
import json
from collections.abc import Collection, Iterator
from itertools import count
from pathlib import Path

from softnb.classroom.shipping import Files, opened, student_files
from softnb.course import packaged
from softnb.files import write_atomically
from softnb.practice.record import STATE

FORMAT = 2  # format 1 has no `source`, and is always softnb's own course
MANIFEST = f"{STATE}/course.json"


def enclosing() -> Path | None:
    """The work folder that holds the working directory."""
    here = Path.cwd()
    return next((p for p in (here, *here.parents) if (p / MANIFEST).is_file()), None)


def copy_course(target: Path, source: Path | None = None) -> list[str]:
    """Bring `target` up to date. Return a line for each thing the student should know."""
    if target.exists() and not target.is_dir():
        raise ValueError(f"{target} is a file. Name a folder for the course.")
    handed_out, came_from = _read_manifest(target / MANIFEST)
    if came_from and not source:
        return [
            f"{target} has the course from {came_from}. To update or restore files, give --from."
        ]
    if target.resolve().is_relative_to((source or packaged()).resolve()):
        raise ValueError(f"{target} holds the course's originals. Name another folder to work in.")
    with opened(source or packaged()) as course:
        files, left_out = student_files(course)
    if outside := [name for name in files if not _is_inside(target, name)]:
        raise ValueError(f"{target / outside[0]} leads out of the work folder, through a link.")

    added = sum(not (target / name).exists() for name in files)
    news = [*_update(target, files, handed_out), *_remove_dropped(target, files, handed_out)]
    news += [f"Left out {name}: {why}." for name, why in left_out.items() if source]
    manifest: dict[str, object] = {
        "format": FORMAT,
        "source": source.resolve().name if source else "",
    }
    manifest["files"] = {name: _fingerprint(content) for name, content in files.items()}
    write_atomically(target / MANIFEST, json.dumps(manifest, indent=1).encode())
    return [f"Copied {added} file{'s' * (added > 1)} to {target}."] * (added > 0) + news


def _update(target: Path, files: Files, handed_out: dict[str, str]) -> Iterator[str]:
    for name, content in files.items():
        copy, latest = target / name, _fingerprint(content)
        present = _fingerprint(copy.read_bytes()) if copy.exists() else None
        if present is None:
            write_atomically(copy, content)
        elif latest in (present, handed_out.get(name)):
            pass
        elif present == handed_out.get(name):
            write_atomically(copy, content)
            yield f"Refreshed {name}."
        else:
            beside = _place_beside(copy, {latest, handed_out.get(name)})
            write_atomically(beside, content)
            yield f"Kept your {name}; the new version is {beside.name}."


def _remove_dropped(target: Path, files: Files, handed_out: dict[str, str]) -> Iterator[str]:
    kept = {name.casefold() for name in files}  # on some disks, letter case makes no other file
    for name, fingerprint in handed_out.items():
        copy = target / name
        dropped = name.casefold() not in kept and _is_inside(target, name) and copy.is_file()
        if dropped and _fingerprint(copy.read_bytes()) == fingerprint:
            copy.unlink()
            yield f"Removed {name}: it has left the course, and you had not changed it."


def _is_inside(target: Path, name: str) -> bool:
    return (target / name).resolve().is_relative_to(target.resolve())


def _read_manifest(path: Path) -> tuple[dict[str, str], str]:
    """Without a readable manifest, every file that differs counts as the student's work."""
    try:
        manifest = json.loads(path.read_bytes())
        version, files = int(manifest["format"]), dict(manifest["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}, ""
    if version > FORMAT:
        raise ValueError(f"{path.parents[1]} was made by a newer softnb. Upgrade softnb to use it.")
    return files, str(manifest.get("source", ""))


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _place_beside(path: Path, untouched: Collection[str | None]) -> Path:
    """An earlier new version that is still as it was handed out, or else a free name."""
    earlier = sorted(path.parent.glob(f"{glob.escape(path.stem)}_new*{glob.escape(path.suffix)}"))
    unused = (p for p in earlier if p.is_file() and _fingerprint(p.read_bytes()) in untouched)
    names = (path.with_stem(f"{path.stem}_new{n if n > 1 else ''}") for n in count(1))
    return next(unused, None) or next(p for p in names if not p.exists())
