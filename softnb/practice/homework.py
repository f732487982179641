"""The self-checks in a student's copy of a homework: the `hw` of its first cell."""

import base64
import bz2
import hashlib
import io
import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from softnb.practice import keys
from softnb.practice.attempt import PATIENCE, Crash, Outcome, attempt
from softnb.practice.judge import Insight, Verdict, misformed, quoted
from softnb.practice.literals import assignments
from softnb.practice.postmortem import scenes
from softnb.practice.tutor import Hints
from softnb.show.text import Note

FORMAT = 2
_UNSIGNED = "Enter your id in `hw.sign` first. Until then, the numbers are not yours."


def points(amount: float) -> str:
    """`amount` with its unit."""
    return f"{amount:g} point{'s' * (amount != 1)}"


def encode(items: Iterable[Any]) -> str:
    """JSON values as one word, from which no answer catches the eye."""
    return ".".join(_compressed(json.dumps(item, separators=(",", ":"))) for item in items)


@lru_cache(maxsize=100)
def _compressed(text: str) -> str:
    return base64.b64encode(bz2.compress(text.encode())).decode()  # zlib's bytes vary by system


def decode(word: str) -> list[Any]:
    """The inverse of `encode`."""
    return [json.loads(bz2.decompress(base64.b64decode(part))) for part in word.split(".")]


def tag(student: str) -> str:
    """What stands for an id in a notebook that the whole class gets."""
    return hashlib.sha256(student.encode(errors="replace")).hexdigest()[:10]


def holder(student: str, pool: int) -> str:
    """Under which name this id's numbers are drawn: its own, or one of a `pool`."""
    student = " ".join(student.split()).casefold()
    return f"#{int(tag(student), 16) % pool}" if pool and student else student


def picture(drawn: Any) -> str:
    """A base64 PNG of a figure, given itself, its axes or anything drawn in it."""
    while isinstance(drawn, Sequence | np.ndarray) and not isinstance(drawn, str) and len(drawn):
        drawn = drawn[-1]
    figure, png = getattr(drawn, "figure", None), io.BytesIO()
    if not hasattr(figure, "savefig"):
        raise ValueError("Give a figure or its axes, such as `plt.gcf()` before any `plt.show()`.")
    figure.savefig(png, format="png", dpi=min(100, 1400 / max(figure.bbox_inches.size)))  # type: ignore[union-attr]
    return base64.b64encode(png.getvalue()).decode()


class Homework:
    """Checks the answers in the notebook that creates it. `softnb release` writes the call.

    A notebook for the whole class holds `versions` of the numbers, one of which `sign` picks.
    `numbers` and `issued` tell the grader which they were.
    """

    patience: float | None = PATIENCE

    def __init__(
        self,
        name: str,
        *,
        format: int,
        student: str,
        numbers: str,
        key: str,
        pool: int = 0,
        issued: str = "",
        versions: str = "",
    ) -> None:
        if format > FORMAT:
            raise ValueError(f"This homework has format {format}. Update softnb to open it.")
        self.name, self.student, self.numbers, self._pool = name, student, numbers, pool
        try:
            tasks = json.loads(base64.b64decode(key)) if format == 1 else decode(key)
            self._versions = decode(versions)[0] if versions else {}
        except (ValueError, OSError):
            raise ValueError("This cell was changed. Take it from a fresh copy.") from None
        self._keys, self._version = {task["name"]: task for task in tasks}, ""
        self._answers = sys._getframe(1).f_globals
        self._hints = {name: Hints(name, task["hints"]) for name, task in self._keys.items()}

    def sign(self, student: str) -> Note:
        """Enter your id, to get your own numbers for the hand calculations."""
        self.student = str(student).strip()
        version = tag(holder(self.student, self._pool))
        self._version = version if self.student and version in self._versions else ""
        self._keys |= {key["name"]: key for key in self._versions[self._version]["keys"]}
        if self._version:
            return Note(
                f"✓ Signed as {self.student}", "Run the cells below for your numbers.", tone="good"
            )
        if self.student:
            advice = (
                f"`{self.student}` is not on the class list. Use the id that your instructor named."
            )
            return Note("✗ Unknown id", advice, tone="bad")
        return Note("○ Not signed", _UNSIGNED, tone="warn")

    def given(self, n: int) -> list[Any]:
        """Print and return your `n`-th set of numbers."""
        numbers = keys.unpack(self._versions[self._version]["numbers"][n])
        print(f"# {f'The numbers of {self.student}' if self._version else _UNSIGNED}")
        print(assignments(numbers))
        return list(numbers.values())

    def check(self, name: str, answer: Any = ...) -> Verdict | Note:
        """Say whether `answer` solves the task `name`, and if not, why not."""
        key = self._keys.get(str(name))
        if key is None:
            return self._unknown()
        if key["kind"] == "written":
            return Note(f"✎ Marked by hand ({name})", "Write your answer in its text cell.")
        if key["kind"] == "hand" and self._versions and not self._version:
            return Verdict(name, "not attempted", _UNSIGNED)
        verdict = self._verdict(key, answer)
        if verdict and "right" not in key:
            return Note(f"● Answered ({name})", "Your feedback will say whether this is right.")
        if verdict.status == "wrong" and key["kind"] == "value" and (shaky := self._shaky(name)):
            first = f"It may rest on `{shaky}`, which does not pass its own check. Mend that first."
            return replace(verdict, message=f"{first}\n{verdict.message}")
        return verdict

    def hint(self, name: str) -> Verdict | Note:
        """A hint for the task `name`. Each call gives the next one."""
        return self._hints[name]() if str(name) in self._hints else self._unknown()

    def solved(self, *names: str) -> bool:
        """Whether the self-checks of these tasks pass, so that a cell may use the answers."""
        return all(self._passes(name) for name in names)

    def summary(self) -> Note:
        """Where each task stands."""
        lines, width = [], max(map(len, self._keys)) + 2
        for name, key in self._keys.items():
            title = self.check(name, self._answers.get(name, ...)).title
            state = title.removesuffix(f" ({name})")
            lines.append(f"{name:<{width}}{points(key['points']):<12}{state}")
        advice = "Grading runs your notebook from the top, and tries functions on other inputs too."
        if written := [f"`{name}`" for name, key in self._keys.items() if key["kind"] == "written"]:
            advice += (
                f"\nText cells cannot be seen from here. Have you written {', '.join(written)}?"
            )
        return Note("Before you hand in", advice, "\n".join(lines))

    def _passes(self, name: str) -> bool:
        return bool(self._verdict(self._keys[name], self._answers.get(name, ...)))

    def _verdict(self, key: keys.Key, answer: Any) -> Verdict:
        """A task with no self-check passes once it has an answer of the right form."""
        if key["kind"] == "figure" and answer is not ...:
            [drawn] = attempt(lambda: picture(answer), [()])
            flaw = drawn.error.removeprefix("ValueError: ")
            return Verdict(key["name"], "wrong" if flaw else "correct", flaw)
        raised: dict[int, Crash] = {}
        outcomes = attempt(answer, keys.cases_of(key), self.patience, raised)
        if "right" not in key:
            return _on_form(key, outcomes[0])
        return keys.verdict(key, outcomes, Insight(scenes=lambda i: scenes(raised.get(i), answer)))

    def _shaky(self, name: str) -> str:
        """The nearest function above the task `name` that fails its self-check."""
        above = list(self._keys)[: list(self._keys).index(name)]
        functions = [task for task in reversed(above) if self._keys[task]["kind"] == "code"]
        return next((task for task in functions if not self._passes(task)), "")

    def _unknown(self) -> Verdict:
        tasks = quoted(list(self._keys))
        return Verdict("check", "crashed", f"Give a task's name first, in quotes: {tasks}.")


def _on_form(key: keys.Key, got: Outcome) -> Verdict:
    if got.blank:
        return Verdict(key["name"], "not attempted", "Replace the `...`.")
    flaw = got.error or misformed(got, key.get("form", ""), key["options"])
    return Verdict(key["name"], "wrong" if flaw else "correct", flaw)
