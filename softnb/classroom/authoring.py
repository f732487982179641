"""`softnb new` and `softnb pack`: start a course from softnb's own, and zip it for students."""

import json
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from softnb import course
from softnb.classroom.archives import zipped
from softnb.classroom.shipping import absent_data, opened, student_files
from softnb.files import write_atomically


def start_course(folder: Path, title: str, lecturer: str, lessons: Sequence[str] = ()) -> None:
    """Copy the course to `folder`, with the `lessons` given by number or name, or with all."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(f"{folder} is not an empty folder. Name a new one.")
    ours = course.read(course.packaged())
    every = [lesson.path.stem for lesson in ours.lessons]
    chosen = [_lesson(wanted, every) for wanted in lessons] or every
    files, _ = student_files(ours)
    for name, content in files.items():
        if Path(name).stem in chosen or Path(name).stem not in every:
            write_atomically(folder / name, content)
    (folder / "data").mkdir(exist_ok=True)
    settings = {
        "title": title or ours.title,
        "lecturer": lecturer,
        "lessons": chosen,
        "files": sorted({"data", *ours.files}),
    }
    # JSON's strings and lists are TOML's too.
    lines = (f"{k} = {json.dumps(v, indent=4, ensure_ascii=False)}\n" for k, v in settings.items())
    write_atomically(folder / course.SETTINGS, "".join(lines).encode())


def _lesson(wanted: str, every: Sequence[str]) -> str:
    for stem in every:
        if wanted.removesuffix(".ipynb") in (stem, stem.split("_")[0]):
            return stem
    numbers = ", ".join(stem.split("_")[0] for stem in every)
    raise ValueError(f"there is no lesson {wanted}. There are {numbers}.")


def pack(folder: Path, out: Path) -> list[str]:
    """Zip what students get. Return a line on that, and one for each file that is left out."""
    from softnb.practice import catalog

    if out.suffix.lower() != ".zip":
        raise ValueError(f"--out must name a .zip file, not {out}.")
    if out.exists() and not _is_pack(out):
        raise ValueError(f"{out} is not an earlier pack of a course. Choose another --out.")
    with opened(folder) as own:
        catalog.exercises(own)  # a fault in an exercise file shows here, and not in class
        files, left_out = student_files(own)
        absent = [name for name in own.files if not (own.folder / name).exists()]
    left_out |= dict.fromkeys(absent, f"{course.SETTINGS} lists it, but it is not there")
    files = {name: files[name] for name in files if (folder / name).resolve() != out.resolve()}
    write_atomically(out, zipped(files, ZIP_DEFLATED))
    lines = [f"Left out {name}: {why}." for name, why in left_out.items()]
    for path, name in absent_data(files).items():
        lines.append(
            f"{name} names {path}, which students will lack. Check its folder and spelling."
        )
    return [*lines, f"Wrote {out}, with {len(files)} files."]


def _is_pack(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return course.SETTINGS in archive.namelist()
