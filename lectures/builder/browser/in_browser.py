"""The Python side of a page's checks. worker.js calls `start`, in Pyodide."""

import ast
import contextlib
import io
import json
import linecache
import re
import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape
from itertools import zip_longest
from pathlib import Path
from typing import Any

import softnb
from softnb import course
from softnb.practice import catalog, record
from softnb.practice.drills import seed_or_fresh
from softnb.practice.judge import Verdict
from softnb.practice.tutor import Tutor
from softnb.practice.values import leaves
from softnb.show.text import Note

MOST_PRINTED = 5_000
TYPED = str.maketrans(
    "“”‘’−", "\"\"''-"
)  # what a phone's keyboard makes of quotes, and a true minus
DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
Names = dict[str, Any]


class Screen(io.StringIO):
    """Keeps the beginning of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


def _html(thing: Any) -> str:
    if hasattr(thing, "_repr_html_"):
        return thing._repr_html_()
    return "" if thing is None else f"<pre>{escape(repr(thing)[:MOST_PRINTED])}</pre>"


def _parse(source: str, file: str) -> list[ast.stmt]:
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    return ast.parse(source, file).body


def _execute(statement: ast.stmt, file: str, names: Names) -> Any:
    if isinstance(statement, ast.Expr):
        return eval(compile(ast.Expression(statement.value), file, "eval"), names)
    return exec(compile(ast.Module([statement], []), file, "exec"), names)


def _is_quick(statement: ast.stmt, names: Names) -> bool:
    """Whether it defines something, and trains nothing and runs no student's code to do so."""
    read = (names.get(node.id) for node in ast.walk(statement) if isinstance(node, ast.Name))
    homes = (getattr(thing, "__module__", getattr(thing, "__name__", "")) for thing in read)
    slow = any(str(home).startswith(("softnb", "__main__")) for home in homes)
    return isinstance(statement, DEFINITIONS) or isinstance(statement, ast.Assign) and not slow


def _one_by_one(statement: ast.stmt) -> list[ast.stmt]:
    """An import of several names as several imports, since a browser has only some of them."""
    if not isinstance(statement, ast.ImportFrom):
        return [statement]
    single = (ast.ImportFrom(statement.module, [name], 0) for name in statement.names)
    return [ast.copy_location(one, statement) for one in single]


def _names_after(cells: list[str]) -> tuple[Names, set[str]]:
    """What the cells above an exercise define, and the names of what a browser cannot make."""
    names: Names = {"__name__": "__main__"}
    lost = set()
    for number, source in enumerate(cells, 1):
        statements, file = [], f"<cell {number}>"
        with contextlib.suppress(SyntaxError):
            statements = [one for s in _parse(source, file) for one in _one_by_one(s)]
        for statement in statements:
            with contextlib.suppress(Exception):
                if _is_quick(statement, names):
                    _execute(statement, file, names)
                    continue
            for node in ast.walk(statement):
                if isinstance(node, ast.alias):
                    lost.add(node.asname or node.name)
                elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    lost.add(node.id)
                    names.pop(node.id, None)
    return names, lost - set(names)


def _crash(error: BaseException, lost: set[str]) -> Note:
    message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    if isinstance(error, ImportError) or isinstance(error, NameError) and error.name in lost:
        message += f"\nThis page has only Python and numpy. For `{error.name}`, use the notebook."
    if isinstance(error, SyntaxError):
        lines = [(error.lineno, (error.text or "").strip())]
    else:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [(frame.lineno, frame.line) for frame in frames if frame.filename[:5] == "<cell"]
    where = "".join(f"line {number}: {line}" for number, line in lines[-1:])
    return Note("✗ The cell stopped", message, where, "bad")


def _shown(action: Callable[[], Any], lost: set[str]) -> dict[str, Any]:
    """What a notebook would show for `action`, and the status of its verdict if it has one."""
    with contextlib.redirect_stdout(Screen()) as screen:
        try:
            result = action()
        except BaseException as error:
            result = _crash(error, lost)
    printed = f"<pre>{escape(screen.getvalue())}</pre>" if screen.getvalue() else ""
    return {"html": printed + _html(result), "status": getattr(result, "status", "")}


def run(name: str, above: list[str], source: str) -> dict[str, Any]:
    """Run the cell of the exercise `name` afresh, after the definitions of the cells `above` it."""
    if name not in catalog.exercises():
        why = "Its checker needs a package that a browser lacks. Do this one in the notebook."
        return _shown(lambda: Note("Not checked here", why), set())
    names, lost = _names_after(above)
    names.setdefault("check", softnb.check)

    def cell() -> Verdict:
        """The button checks the answer even if the cell's `check` is gone, or is not last."""
        results = [_execute(statement, "<cell>", names) for statement in _parse(source, "<cell>")]
        if results and not isinstance(results[-1], Verdict | None):
            print(repr(results[-1]))
        verdicts = [result for result in results if isinstance(result, Verdict)]
        return verdicts[-1] if verdicts else softnb.check(name, eval(name, names))

    return _shown(cell, lost)


def hint(name: str, seen: int) -> str:
    """The hint after those `seen`, which may have been before this Python started."""
    tutor = Tutor(catalog.exercises()[name], ask="")
    for _ in range(seen):
        tutor.hints()
    return _html(tutor.hint())


def solution(name: str) -> str:
    return _html(softnb.solution(name))


def _posed(problem: Any, title: str | None) -> dict[str, Any]:
    task = problem.task
    message = f"{task.message}\nAnswer in the form `{problem.question.example}`."
    shown = _html(Note(title or task.title, message, task.details))
    return {"topic": problem.topic, "seed": problem.seed, "task": shown}


def _sheet(problems: Sequence[Any], titles: Sequence[str] = ()) -> list[dict[str, Any]]:
    return [_posed(problem, title) for problem, title in zip_longest(problems, titles)]


def typed(text: str, example: str) -> Any:
    """What a student means by the text in an answer's box.

    Quotes and brackets may be left out, since the `example` says which entries are text.
    """
    entries = [e.strip() for e in re.findall(r"""[^,\[\]()"']+""", text.translate(TYPED))]
    entries, form = list(filter(None, entries)), ast.literal_eval(example)
    if not entries:
        return ...
    if isinstance(form, str):
        return "".join(entries)
    if str in (kinds := [type(part) for part in leaves(form)]):
        pairs = zip_longest(entries, kinds[: len(entries)])
        return [entry if kind is str else _literal(entry) for entry, kind in pairs]
    return _literal(text.translate(TYPED).strip())


def _literal(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text


def new_drill(topic: str) -> dict[str, Any]:
    return {"problems": _sheet([softnb.drill(topic)])}


def new_review() -> dict[str, Any]:
    return {"problems": _sheet(softnb.review().problems)}


def new_exam() -> dict[str, Any]:
    paper = softnb.mock_exam(seed := seed_or_fresh(None))
    titles = [f"Question {n} ({marks} marks)" for n, marks in enumerate(paper.marks, 1)]
    count, on_paper = len(paper.problems), "Write this answer on paper."
    essays = zip(titles[count:], paper.essays, strict=True)
    size = f"{sum(paper.marks)} marks, in about {paper.minutes} minutes."
    return {
        "exam": {"seed": seed},
        "before": _html(Note(paper.title, size)),
        "problems": _sheet(paper.problems, titles[:count]),
        "after": "<br>".join(_html(Note(t, f"{e.question}\n{on_paper}")) for t, e in essays),
    }


def mark_exam(seed: int, texts: list[str]) -> dict[str, Any]:
    paper = softnb.mock_exam(seed)
    answers = [typed(t, p.question.example) for t, p in zip(texts, paper.problems, strict=True)]
    return _shown(lambda: paper.mark(answers), set())


def check_problem(topic: str, seed: int, text: str) -> dict[str, Any]:
    problem = softnb.drill(topic, seed)
    return _shown(lambda: problem.check(typed(text, problem.question.example)), set())


def help_with_problem(topic: str, seed: int, kind: str) -> str:
    return _html(getattr(softnb.drill(topic, seed), kind)())


def export(student: str) -> dict[str, str]:
    return {"name": record.export_name(student), "text": record.exported()}


def progress() -> str:
    return _html(softnb.progress())


def start() -> Callable[[str], str]:
    """Read the exercises, and leave out a lesson's if they import what a browser lacks."""
    whole = course.current()
    for lesson in whole.lessons:
        try:
            catalog.by_lesson(replace(whole, lessons=(lesson,)))
        except ValueError:
            lesson.exercise_file.unlink()
    return respond


def respond(request: str) -> str:
    """Call one of the functions above, with the student's record as the browser keeps it."""
    function, arguments, files = json.loads(request)
    state = Path(record.STATE)
    state.mkdir(exist_ok=True)
    for path in state.iterdir():
        path.unlink()
    for name, text in files.items():
        (state / name).write_text(text, "utf-8")
    value = globals()[function](*arguments)
    return json.dumps([value, {path.name: path.read_text("utf-8") for path in state.iterdir()}])
