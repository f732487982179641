"""What marking and feedback show of a master: titles, questions and model answers."""

import re

from softnb.classroom.assignment import Assignment
from softnb.classroom.grading.notebook import from_cells
from softnb.classroom.records.markup import Pictures
from softnb.classroom.records.record import ClassRecord, TaskOutline
from softnb.classroom.stubs import HEADING, MASTER_ONLY, cut_solutions, without_marks
from softnb.classroom.tasks import Task

_TITLE = re.compile(r"^# +(.+)", re.MULTILINE)
_NUMBER = re.compile(
    r"^[#* ]*((?:Task|Exercise|Question|Problem) \d+(?:\.\d+)*[a-z]?)", re.MULTILINE
)


def outline(assignment: Assignment, pictures: Pictures) -> ClassRecord:
    """The record of this homework before anything is handed in."""
    record, models = ClassRecord(assignment.master.name), {}
    number = asked = ""
    for i, cell in enumerate(from_cells(assignment.cells, pictures.keep).cells):
        if cell.kind == "markdown" and not MASTER_ONLY.search(cell.source):
            shown = cut_solutions(cell.source, False, ())
            record.title = record.title or next(iter(_TITLE.findall(shown)), "")
            number = next(reversed(_NUMBER.findall(shown)), number)
            if heading := HEADING.search(cell.source):
                models[heading[1]] = asked, without_marks(HEADING.sub("", cell.source, count=1))
            else:
                asked = shown
        for task in assignment.declared.get(i, []):
            if isinstance(task, Task):
                question = TaskOutline(task.points, task.by_hand, number, rubric=dict(task.rubric))
                record.questions[task.name] = question
                if task.kind == "figure":
                    models[task.name] = asked, pictures.shown(task.name, task.exercise.reference)
    for name in models.keys() & record.questions.keys():
        record.questions[name].text, record.questions[name].model = models[name]
    record.title = record.title or record.name
    return record
