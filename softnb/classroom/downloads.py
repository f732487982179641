"""Who sent which files of a folder or a zip, going by their names."""

import os
import re
import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from softnb.classroom.archives import File, files_in
from softnb.classroom.roster import Roster, Student

_CANVAS = re.compile(
    r"(?P<late>LATE_|late_)?(?P<id>[1-9]\d*)_((?P<serial>[1-9]\d*)_.+|text.html|link.html)"
)
_MOODLE = re.compile(r"(?P<reply>(?P<name>.+?)(_(?P<id>\d+))?)_assignsubmission_.*")
_BLACKBOARD = re.compile(r"(?P<stem>.+_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})([_.].*)?")
_BRIGHTSPACE = re.compile(
    r"(?P<reply>(?P<id>\d+)-\d+ - (?P<name>.+?)( - .+?)??"
    r" - (?P<day>[^-]*?\d{4}\D*?) (?P<hour>\d?\d)\D?(?P<minute>\d\d)(?P<half>\s?[AP]M)?)( - .+)?"
)
_GROUP = re.compile(r"(?i)(default )?(team|groupe?|grupp?[eo]|[eé]quipe)([ _-]*\d+|[ _-]\w)?")


@dataclass
class Origin:
    """What a download says about one attempt. Graded folders store these fields."""

    platform: str = ""
    sender: str = ""
    time: datetime | None = None
    late: bool = False
    serial: int = 0  # Canvas's number for the file, which rises with time
    reply: str = ""  # how a name in a zip of feedback must start
    assignment: str = ""  # what Blackboard calls it


@dataclass
class Parcel:
    """The files of one attempt by one sender."""

    sender: Student
    origin: Origin
    files: list[File] = field(default_factory=list)
    group: str = ""  # once the sender is known to be one
    note: str = ""  # how the sender was told, if not by name


@contextmanager
def open_download(
    source: Path, roster: Roster, suffixes: Sequence[str], skip: Path | None = None
) -> Iterator[tuple[list[Parcel], list[str]]]:
    """The parcels in `source`, and the loose files that are nobody's and lack these `suffixes`.

    The first suffix is the usual one. The files can be opened until the block ends. The folder
    `skip` is left out.
    """
    with ExitStack() as stack:
        folder = (source if source.is_dir() else source.parent).resolve().name
        files = files_in(source, (folder,) if _is_one_senders(folder) else (), skip, stack)
        files = files if source.is_dir() else _unwrapped(files, suffixes)
        from_canvas = _from_canvas(files, suffixes, roster)
        stems = {m["stem"] for file in files if (m := _BLACKBOARD.fullmatch(file.parts[0]))}
        shared = os.path.commonprefix(list(stems)).rpartition("_")[0]
        parcels: dict[object, Parcel] = {}
        strays = []
        for file in files:
            first, loose = file.parts[0], not file.parts[1:]
            new = _moodle(first) or _brightspace(first) or _blackboard(first, shared, roster)
            if (new := new or from_canvas.get(file.name)) is None:
                name = file.stem if loose else first
                new = _parcel(re.sub(r"(?<=.)( ?\(\d+\)|-Copy\d+)$", "", name), "", Origin())
                if loose and file.suffix not in suffixes and not roster.find(new.sender):
                    strays.append(first)
                    continue
            key = new.sender.id.casefold(), *new.sender.accounts.values(), new.origin.time
            parcels.setdefault(key, new).files.append(file)
        yield list(parcels.values()), [name for name in strays if name != "index.html"]


def read_time(text: str) -> datetime | None:
    """A date with its time, as a platform writes it in any language."""
    import dateparser

    found = re.search(r"\d{4}", text) and dateparser.parse(text, settings={"STRICT_PARSING": True})
    return found.replace(tzinfo=None) if found else None


def _parcel(name: str, account: str | None, origin: Origin) -> Parcel:
    """The name is tidied, so that it comes back unchanged from a spreadsheet."""
    printable = "".join(c if c.isprintable() else " " for c in name[:200])
    origin.sender = " ".join(printable.lstrip("' ").split()) or "unnamed"
    accounts = {origin.platform: account} if account else {}
    return Parcel(Student(origin.sender, origin.sender, accounts), origin)


def is_group_name(name: str) -> bool:
    """Whether this is plainly the name of a group, such as `Group A` or `team_1`."""
    return bool(_GROUP.fullmatch(name))


def _moodle(name: str) -> Parcel | None:
    """`Ann Lee_5_assignsubmission_file`. Only the worksheet tells if 5 is a group's number."""
    if not (found := _MOODLE.fullmatch(name)):
        return None
    origin = Origin("moodle", reply=f"{found['reply']}_assignsubmission_file/")
    return _parcel(found["name"], found["id"], origin)


def _brightspace(name: str) -> Parcel | None:
    """`397063-2557369 - Ann Lee - Sep 24, 2027 926 PM`, as a folder or before a file's name."""
    if not (found := _BRIGHTSPACE.fullmatch(name)):
        return None
    time = read_time("{day} {hour}:{minute}{half}".format_map(found.groupdict("")))
    origin = Origin("brightspace", time=time, reply=f"{found['reply']}/")
    return _parcel(found["name"], found["id"], origin)


def _blackboard(name: str, shared: str, roster: Roster) -> Parcel | None:
    """`Homework 3_alee_attempt_2027-01-15-10-30-00_hw3.ipynb`. Either name may hold a `_`."""
    if not (found := _BLACKBOARD.fullmatch(name)):
        return None
    stem = found["stem"]
    cuts = [i for i, letter in enumerate(stem) if letter == "_"]
    cut = next((i for i in cuts if roster.knows(stem[i + 1 :])), len(shared) or cuts[-1])
    time = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
    user = stem[cut + 1 :]
    return _parcel(user, user, Origin("blackboard", time=time, assignment=stem[:cut]))


def _canvas(name: str) -> list[Parcel]:
    """Each way to read `leeann_LATE_12_501_hw.ipynb`: the sender, their id, and the file's number.

    There are more if a group's name ends in a number, or a file's begins with one.
    """
    readings: list[Parcel] = []
    for cut in re.finditer(r"(?<=.)(?<!_late)_", name, re.IGNORECASE):
        sender, found = name[: cut.start()], _CANVAS.fullmatch(name, cut.end())
        if readings and (readings[-1].origin.late or not found):
            break
        if found:
            origin = Origin("canvas", late=bool(found["late"]), serial=int(found["serial"] or 0))
            if origin.serial:  # Canvas takes the first two numbers that stand alone
                letters = re.sub(r"[^a-z]", "", sender) or "to"
                origin.reply = f"{letters}_{found['id']}_{origin.serial}_"
            readings.append(_parcel(sender, found["id"], origin))
    return readings


def _from_canvas(
    files: Sequence[File], suffixes: Sequence[str], roster: Roster
) -> dict[str, Parcel]:
    """The sender of each file that Canvas named. In `ann_2027_01_15.ipynb`, 2027 is nobody's id."""
    named = {f.name: found for f in files if not f.parts[1:] and (found := _canvas(f.name))}
    people = {(first.sender.accounts["canvas"], first.sender.id) for first, *_ in named.values()}
    ids = {number for number, _ in people}
    one_for_all = len(ids) == 1 and sum(file.suffix in suffixes[:1] for file in files) > 3
    if 2 * len(named) < len(files) or 2 * len(ids) <= len(people) or one_for_all:
        return {}
    return _settled(named, roster)


def _settled(named: Mapping[str, list[Parcel]], roster: Roster) -> dict[str, Parcel]:
    """One reading of each name. No two files have one number, and a homework's lie close."""
    uses = Counter(p.origin.serial for readings in named.values() for p in readings[1:])
    left = {}
    for name, [first, *others] in named.items():
        known = [
            p for p in (first, *others) if is_group_name(p.sender.id) or roster.knows(p.sender.id)
        ]
        left[name] = known[-1:] or [first, *(p for p in others if uses[p.origin.serial] == 1)]
    sure = [only.origin.serial for only, *more in left.values() if only.origin.serial and not more]
    if not sure and (unclear := [name for name, readings in left.items() if readings[1:]]):
        senders = " or from ".join(parcel.sender.id for parcel in left[unclear[0]])
        raise ValueError(
            f"{unclear[0]} may be from {senders}. Give a --roster with that student or group, or "
            "name the file after its student."
        )
    usual = statistics.median(sure or [0])
    return {n: min(some, key=lambda p: abs(p.origin.serial - usual)) for n, some in left.items()}


def _is_one_senders(folder: str) -> bool:
    return bool(_MOODLE.fullmatch(folder) or _BRIGHTSPACE.fullmatch(folder))


def _unwrapped(files: list[File], suffixes: Sequence[str]) -> list[File]:
    """The files of a folder that was zipped whole, without that folder."""
    tops = {file.parts[0] for file in files}
    seconds = {file.parts[1:2] for file in files if file.suffix in suffixes[:1]}
    if len(tops) == 1 and len(seconds - {()}) > 1 and not _is_one_senders(min(tops)):
        return [File(file.parts[1:] or file.parts, file.open) for file in files]
    return files
