"""Endless pencil-and-paper problems: `drill("som")` makes a fresh one each time."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from softnb import checks, course
from softnb.practice import record
from softnb.practice.drills import art, genetic, learning, lvq, maps, populations, search
from softnb.practice.drills.question import Question, columns, written
from softnb.practice.judge import Verdict
from softnb.practice.tutor import Tutor
from softnb.show.text import Note


@dataclass(frozen=True)
class Topic:
    """A kind of problem. `lesson` teaches it, and `draw` makes one or gives up."""

    lesson: str
    title: str
    draw: Callable[[random.Random], Question | None]


_BY_LESSON: dict[str, dict[Callable[[random.Random], Question | None], str]] = {
    "01_competitive_learning": {
        learning.competitive: "The winner and its move",
        learning.dot_product: "The winner by dot product",
    },
    "02_self_organizing_maps": {
        learning.som: "The move of the winner's neighbor",
        learning.schedule: "The radius and the strength at a step",
        learning.batch_som: "An epoch of the batch SOM",
    },
    "03_mapping_the_iris_data": {maps.unit_vote: "The units' classes, and the accuracy"},
    "04_u_matrix_and_quantization_error": {
        maps.u_value: "One cell of a U-matrix",
        maps.quantization_error: "The quantization error",
        maps.distortion: "The map distortion",
        maps.topographic_error: "The topographic error",
        learning.som_in_full: "A SOM step, with the error before and after",
    },
    "05_learning_vector_quantization": {
        lvq.lvq: "An attraction or a repulsion",
        lvq.lvq_window: "The window of LVQ2.1",
        lvq.glvq: "GLVQ's relative distance",
        lvq.lvq_in_full: "From clusters to a step of LVQ",
    },
    "06_adaptive_resonance_theory": {
        art.art1: "An ART1 search, with its resets",
        art.art1_weights: "ART1's top-down and bottom-up weights",
    },
    "07_art_for_continuous_input": {
        art.fuzzy_art: "Fuzzy ART's match and box",
        art.art2: "A trip through ART2's input layer",
    },
    "08_genetic_algorithm_step_by_step": {
        genetic.decode: "The values in a chromosome",
        genetic.roulette: "The parents that four spins select",
        genetic.crossover: "Two children",
        genetic.mutation: "The bits that flip",
        populations.schema: "The schema theorem",
        populations.ga_in_full: "From fitness to children",
    },
    "09_tuning_a_genetic_algorithm": {
        populations.rank_selection: "The wheel of rank selection",
        populations.gray_code: "Gray code",
    },
    "10_other_optimizers": {
        search.gradient: "A step of gradient descent",
        search.annealing: "The chance of an uphill move",
        search.swarm: "A particle's step",
        search.ants: "An ant's next city",
    },
    "11a_constraints_and_trade_offs": {populations.dominance: "A Pareto front"},
}
TOPICS = {
    draw.__name__: Topic(lesson, title, draw)
    for lesson, titles in _BY_LESSON.items()
    for draw, title in titles.items()
}


def topics(of: course.Course | None = None) -> dict[str, Topic]:
    """The topics that the course's lessons teach, in its order."""
    lessons = [lesson.path.stem for lesson in (of or course.current()).lessons]
    return {name: t for lesson in lessons for name, t in TOPICS.items() if t.lesson == lesson}


def menu() -> Note:
    """The course's topics, each with its lesson's number."""
    rows = [[t.lesson.split("_")[0], f'"{name}"', t.title] for name, t in topics().items()]
    return Note(f"{len(rows)} topics", details=columns(rows))


@dataclass(frozen=True, repr=False)
class Drill:
    """One problem. A notebook shows its task."""

    topic: str
    seed: int
    question: Question

    def check(self, answer: Any = ..., *more: Any) -> Verdict:
        """Say whether `answer` is right, and if not, which mistake it looks like."""
        return self._tutor.check([answer, *more] if more else answer)

    def hint(self) -> Note:
        """How to begin."""
        return self._tutor.hint()

    def solution(self) -> Note:
        """The answer, worked out line by line."""
        return self._tutor.solution()

    @property
    def task(self) -> Note:
        """The question alone, with nothing that leads to its answer."""
        return Note(TOPICS[self.topic].title, self.question.text, self.question.data)

    def __repr__(self) -> str:
        return repr(self._with_call())

    def _repr_html_(self) -> str:
        return self._with_call()._repr_html_()

    def _with_call(self) -> Note:
        call = f'drill("{self.topic}", seed={self.seed}).check({self.question.example})'
        return replace(self.task, message=f"{self.question.text}\nAnswer in the form `{call}`.")

    @cached_property
    def _tutor(self) -> Tutor:
        question = self.question
        lines = [*question.working, "", f"Answer: {written(question.answer)}"]
        exercise = replace(question.exercise, name=self.topic)
        ask, recorded = "for a hint (in Python, `.hint()`)", record.drill_name(self.topic)
        return Tutor(exercise, ask, recorded, working="\n".join(lines))


def drill(topic: str, seed: int | None = None) -> Drill:
    """A problem on one of the `TOPICS`. The same seed gives the same problem; none, a fresh one.

    Show it, then call its `check(answer)`, `hint()` and `solution()`.
    """
    draw = TOPICS[checks.option("topic", topic, TOPICS)].draw
    rng = random.Random(f"{topic} {(seed := seed_or_fresh(seed))}")
    while True:  # draw again after a tie, or numbers on which a mistake would pass unnoticed
        question = draw(rng)
        if question is not None and question.is_fair():
            return Drill(topic, seed, question)


def seed_or_fresh(seed: int | None) -> int:
    """`seed`, or a new one that leaves the global random state alone."""
    return random.SystemRandom().randrange(10**6) if seed is None else checks.whole("seed", seed)
