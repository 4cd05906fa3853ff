"""Running a student's function on one tree, and judging what it did against our search."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..games.state import MAX, Move, Path, Turn
from ..search.alphabeta import alphabeta
from ..search.events import Event, Leaf, Prune
from ..search.run import Result, Run
from .calling import Answer, Student, answer_in
from .observe import Observation, observe
from .samples import Case, Sketch, sketch
from .spy import Spy, Watch
from .visits import agree

PATIENCE, CALLS = 4_000, 150  # far beyond what any search needs on these trees


class Examiner:
    """Tries one function against one algorithm."""

    def __init__(self, student: Student, algorithm: Callable[..., Result]) -> None:
        self.student, self.algorithm = student, algorithm
        self.effort = 0  # lines of the student's code run so far

    def run(self, case: Case) -> Trial:
        depth = case.depth if self.student.takes_depth else None
        seen = observe(
            self.student,
            case.tree,
            depth,
            Watch(protocol_only=True),
            patience=PATIENCE,
            calls=CALLS,
            forbidden=Run.start.__code__,
        )
        self.effort += len(seen.lines)
        return Trial(self, case, depth, seen)

    def probe(self, nested: Any, first: Turn = MAX) -> Trial:
        return self.run(Case(sketch(nested, first)))

    def skips(self, nested: Any, first: Turn = MAX) -> bool:
        """Whether it leaves a leaf unread, in this tree or in its mirror image."""
        tree = sketch(nested, first)
        mirror = tree.mapped(lambda node: Sketch(node.value, node.turn, node.children[::-1]))
        trials = (self.run(Case(each)) for each in (tree, mirror))
        return any(len(trial.reads) < len(trial.case.tree.leaves()) for trial in trials)

    @cached_property
    def cuts_on_equal(self) -> bool:
        return all(self.skips(tree) for tree in ([5, [5, 9]], [[5, [5, 9]]], [[[5, [5, 9]]]]))

    @property
    def lets_ties_pass(self) -> bool:
        return self.skips([5, [3, 9]]) and not self.skips([5, [5, 9]])


@dataclass(frozen=True)
class Trial:
    examiner: Examiner
    case: Case
    depth: int | None
    seen: Observation

    @cached_property
    def fault(self) -> str | None:
        """A Guard's verdict, "error", "return", "value", "move", "cut", or None if all is well."""
        if self.seen.stopped or self.seen.error:
            return self.seen.stopped or "error"
        if self.answer.value is None:
            return "return"
        if not agree(self.answer.value, self.right.value):
            return "value"
        if self.answer.has_move and self.right.move is not None and not self._move_is_best():
            return "move"
        return "cut" if self.examiner.algorithm is alphabeta and self.missed_cut else None

    @cached_property
    def answer(self) -> Answer:
        return self.examiner.student.for_max(answer_in(self.seen.returned), self.case.tree)

    @cached_property
    def right(self) -> Result:
        return self.examiner.algorithm(self.case.tree, self.depth)

    @property
    def move_is_legal(self) -> bool:
        return any(self.answer.move == move for move in self.case.tree.moves())

    def worth(self, move: Move) -> float:
        below = None if self.depth is None else self.depth - 1
        return self.examiner.algorithm(self.case.tree.play(move), below).value

    def _move_is_best(self) -> bool:
        return self.move_is_legal and agree(self.worth(self.answer.move), self.right.value)

    def asked(self, *members: str) -> list[Path]:
        """The nodes that were asked for one of these, in order."""
        return list(dict.fromkeys(note.path for note in self.seen.of(*members)))

    @cached_property
    def reads(self) -> list[Path]:
        return list(self.seen.reads())

    @property
    def backwards(self) -> bool:
        """Whether it searches from right to left."""
        return self.examiner.probe([1, 2, 3]).reads == [("c",), ("b",), ("a",)]

    def order(self, spy: Spy) -> list[Move]:
        """The order in which it tried a node's moves, with any that it skipped last."""
        path = spy._path
        tried = [r[len(path)] for r in self.reads if len(r) > len(path) and r[: len(path)] == path]
        return list(dict.fromkeys([*tried, *spy.moves()]))

    def ours(self, **options: Any) -> list[Event]:
        """What our search does, given the moves in the student's order."""
        events: list[Event] = []
        root = Spy(self.case.tree, Watch())  # a Spy knows its path; equal subtrees do not
        self.examiner.algorithm(root, self.depth, order=self.order, hook=events.append, **options)
        return events

    @cached_property
    def missed_cut(self) -> tuple[Prune, Path] | None:
        """A cut that every correct version makes, and a leaf that was read in spite of it.

        A version that returns the bound and does not cut on equal is correct, but it can cut only
        straight after a leaf. So only those cuts are demanded of a function that lets ties pass.
        """
        sharp = self.examiner.cuts_on_equal
        events = self.ours(prune_on_equal=sharp)
        for index, cut in enumerate(events):
            if isinstance(cut, Prune) and (sharp or isinstance(events[index - 2], Leaf)):
                skipped = [(*cut.path, move) for move in cut.skipped]
                for read in self.reads:
                    if read[: len(cut.path) + 1] in skipped:
                        return cut, read
        return None
