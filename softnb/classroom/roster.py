"""Who is in the class: a plain list, or the class list of a learning platform."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from softnb.classroom.worksheet import Worksheet, find_worksheet
from softnb.data.cells import read_cells

MAX_STUDENTS = 10_000
MAX_TITLE_ROWS = 3
_LOGINS = ["sisloginid", "username", "login", "loginid", "netid", "user"]
_NUMBERS = ["studentid", "studentnumber", "id", "userid", "idnumber", "sisuserid", "sid"]
_EMAILS = ["email", "emailaddress"]
_NAMES = ["name", "fullname", "studentname", "student"]
# The first of these columns that is filled for everyone names the students.
_IDS = [*_LOGINS, "student", "students", *_NUMBERS, *_EMAILS, *_NAMES, "orgdefinedid", "identifier"]
_FIRST, _LAST = ["firstname", "givenname"], ["lastname", "surname", "familyname"]
_GROUPS = ["group", "groupname", "team", "teamname", "groupormarker"]
_KEPT = {*_IDS, "section", "status", "handedin"}

Rows = Sequence[tuple[int, list[str]]]  # each with its number in the file


@dataclass
class Student:
    """Someone on a roster, or else the sender of a file. Graded folders store these fields."""

    id: str
    name: str = ""
    accounts: dict[str, str] = field(default_factory=dict)  # their id on each platform
    listed: bool = False
    groups: list[str] = field(default_factory=list)
    row: dict[str, str] = field(default_factory=dict)  # the roster's cells, by `heading`

    @property
    def email(self) -> str:
        return next(filter(None, map(self.row.get, _EMAILS)), "")

    @property
    def aliases(self) -> list[str]:
        """Everything that a file of this student's may be called, the surest first."""
        names = [self.id, *(self.row.get(column, "") for column in _IDS), self.email.split("@")[0]]
        return list(dict.fromkeys(filter(None, [*map(heading, names), *self.spellings])))

    @property
    def spellings(self) -> list[str]:
        """The name, and the name with its halves swapped."""
        halves = self.name.split(",", 1) if "," in self.name else self.name.rsplit(" ", 1)
        return [heading(self.name), heading(" ".join(reversed(halves)))]

    def is_in(self, group: str) -> bool:
        """Whether this names a group of theirs. Platforms respell it in the names of files."""
        return bool(group) and heading(group) in map(heading, self.groups)

    def differs_from(self, other: "Student") -> bool:
        """Whether an account, a login or a number shows that these are two people."""
        mine, theirs = self.row | self.accounts, other.row | other.accounts
        shared = {*_LOGINS, *_NUMBERS, "student", *self.accounts} & mine.keys() & theirs.keys()
        return any(heading(mine[key]) != heading(theirs[key]) for key in shared)


@dataclass
class Roster:
    """Students to look someone up among, and the headings of the file that listed them."""

    students: list[Student] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    worksheet: Worksheet | None = None

    @cached_property
    def _index(self) -> Mapping[tuple[str, str], list[Student]]:
        index = defaultdict(list)
        for s in self.students:
            labels = [*s.accounts.items(), ("id", s.id.casefold())]
            labels += [("group", heading(group)) for group in s.groups]
            for label in labels + [("alias", alias) for alias in s.aliases if s.listed]:
                index[label].append(s)
        return dict(index)

    def knows(self, name: str) -> bool:
        """Whether a student or a group goes by this name."""
        labels = ("alias", heading(name)), ("group", heading(name)), ("id", name.casefold())
        return any(label in self._index for label in labels)

    def group(self, sender: Student) -> list[Student]:
        """The members, if `sender` bears a group's name and is no student of that name."""
        namesakes = self._index.get(("alias", heading(sender.id)), [])
        if not all(student.differs_from(sender) for student in namesakes):
            return []
        return self._index.get(("group", heading(sender.id)), [])

    def find(self, sender: Student) -> Student | None:
        """The one student who `sender` is."""
        aliases = [("alias", alias) for alias in sender.aliases]
        for label in [*sender.accounts.items(), ("id", sender.id.casefold()), *aliases]:
            found = self._index.get(label, [])
            if label[0] == "moodle":  # there, a group's number may be a participant's too
                found = [student for student in found if self._is_named(student, sender)]
            elif label[0] == "alias" or not sender.listed and label[0] == "id":
                found = [student for student in found if not student.differs_from(sender)]
            if len(found) == 1:
                return found[0]
        return None

    def _is_named(self, student: Student, sender: Student) -> bool:
        masked = heading(self.worksheet.prefix) if self.worksheet else ""
        named = heading(sender.name or sender.id)
        return named == masked or any(name and name in named for name in student.spellings)


def heading(text: str) -> str:
    """`text` without case, accents, spaces or punctuation, for matching."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def file_name(student: str) -> str:
    """A name that is safe for a file on every system, and differs between students."""
    safe = re.sub(r"[^\w@. -]", "_", student)[:50].strip(". -")
    if safe == student and not re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?", safe):
        return safe
    return f"_{safe}_{hashlib.sha256(student.encode(errors='replace')).hexdigest()[:8]}"


def read_roster(path: Path) -> Roster:
    """The students listed in the file at `path`."""
    numbered = [(n, row) for n, row in enumerate(read_cells(path), 1) if heading("".join(row))]
    if len(numbered) > MAX_STUDENTS:
        raise ValueError(f"{path} has {len(numbered):,} rows, and the limit is {MAX_STUDENTS:,}.")
    rows: Rows = [(n, [" ".join(cell.split()) for cell in row]) for n, row in numbered]
    if worksheet := find_worksheet([row for _, row in numbered]):
        titles, rows = worksheet.headings, [r for r in rows if worksheet.participant(r[1])]
    elif all(sum(map(bool, row)) == 1 for _, row in rows):
        titles, rows = _split_list([(n, [max(row)]) for n, row in rows])
    else:
        titles, rows = _split_table(path, rows)
    header = list(map(heading, worksheet.meanings if worksheet else titles))
    table = _table(path, header, rows)
    column = _id_column(path, table, _is_canvas(header))
    students = []
    for row in table.values():
        accounts = {"canvas": row["id"] if _is_canvas(header) else row.get("canvasuserid")}
        prefix = worksheet.prefix if worksheet else "Participant "
        accounts["moodle"] = row.get("identifier", "").partition(prefix)[2]
        name = next(filter(None, map(row.get, _NAMES)), "")
        student = Student(row[column], name, {k: v for k, v in accounts.items() if v}, listed=True)
        student.groups = list(dict.fromkeys(filter(None, map(row.get, _GROUPS))))
        student.row = {title: cell for title, cell in row.items() if title in _KEPT}
        students.append(student)
    return Roster(students, titles, worksheet)


def _split_list(rows: Rows) -> tuple[list[str], Rows]:
    """The heading of a single column, if it has one, and the rows below. Sid is a student."""
    for i, (_, [cell]) in enumerate(rows[: MAX_TITLE_ROWS + 1]):
        if heading(cell) == "sid":
            is_heading = i == 0 and all(re.search(r"\d", below) for _, [below] in rows[1:])
        else:
            is_heading = heading(cell) in {*_IDS, *_FIRST, *_LAST}
        if is_heading:
            return [cell], rows[i + 1 :]
    return ["student"], rows


def _split_table(path: Path, rows: Rows) -> tuple[list[str], Rows]:
    """The row with the most known headings, and the rows below it."""
    known = [
        len({heading(cell) for cell in row if cell != "Sid"} & {*_IDS, *_FIRST, *_LAST})
        for _, row in rows
    ]
    if not any(known):
        raise ValueError(f"{path} needs a header, with a column called student, username or email.")
    top = known.index(max(known))
    return rows[top][1], rows[top + 1 :]


def _table(path: Path, header: list[str], rows: Rows) -> dict[int, dict[str, str]]:
    """Each student's filled cells, by the number of the row."""
    table = {}
    for n, cells in rows:
        if "endoflineindicator" in header:  # Brightspace puts a # before each id
            cells = [cell.removeprefix("#") for cell in cells]
        row = {title: cell for title, cell in zip(header, cells, strict=False) if title and cell}
        if list(map(heading, cells)) == header or _is_canvas(header) and _is_no_student(row):
            continue
        if any(cells[len(header) :]):
            raise ValueError(f"{path}, row {n}: more cells than the header has. Quote commas.")
        if parts := [row[title] for title in [*_FIRST, *_LAST] if title in row]:
            row.setdefault("name", " ".join(parts))
        table[n] = row
    if not table:
        raise ValueError(f"{path} lists no student.")
    return table


def _id_column(path: Path, table: Mapping[int, Mapping[str, str]], is_canvas: bool) -> str:
    """The column that tells the students apart. Only one of names may be passed over."""
    columns = [c for c in _IDS if any(c in row for row in table.values())]
    if is_canvas:  # there, `Student` is a name
        columns.sort(key=lambda c: c == "student")
    full = [c for c in columns if all(c in row for row in table.values())]
    if not full:
        n = next(n for n, row in table.items() if not columns or columns[0] not in row)
        raise ValueError(f"{path}, row {n}: the student is not named.")
    for column in full:
        counts = Counter(row[column].casefold() for row in table.values())
        twice = [n for n, row in table.items() if counts[row[column].casefold()] > 1]
        if not twice:
            return column
        if column not in [*_NAMES, "students"]:
            break
    raise ValueError(f"{path}, row {twice[0]}: {table[twice[0]][column]} is listed twice.")


def _is_canvas(header: Iterable[str]) -> bool:
    return {"id", "section"} <= {*header} and bool({"sisloginid", "sisuserid"} & {*header})


def _is_no_student(row: Mapping[str, str]) -> bool:
    """Canvas adds rows for the points possible, the posting policy and its test student, whose
    name is translated but whose login is a hash."""
    named = is_test_student(row.get("student", ""))
    hashed = re.fullmatch(r"[0-9a-f]{40}", row.get("sisloginid", ""))
    return "id" not in row or "sisuserid" not in row and bool(named or hashed)


def is_test_student(name: str) -> bool:
    """Whether this is what Canvas calls the account behind its student view."""
    return heading(name) in ("teststudent", "studenttest")
