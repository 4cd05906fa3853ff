"""What `check` hands back."""

from __future__ import annotations

import sys
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..draw.boards import board_scene
from ..draw.figure import figure
from ..games.state import CHANCE
from ..games.tree import GameTree
from ..search.alphabeta import alphabeta
from ..search.events import Leaf
from ..tracing.trace import Trace, trace
from ..tracing.words import counted, number
from .calling import Student
from .roles import DEFAULT, DEPTH, STATE
from .trial import Examiner, Trial
from .verdict import verdict_svg
from .watched import trace_of

# Windows gives a pipe an encoding that has none of these.
_PLAIN = str.maketrans({"−": "-", "∞": "inf", "α": "alpha", "β": "beta", "≤": "<=", "≥": ">="})


@dataclass(frozen=True, repr=False)
class Report:
    """True if the function passed. `tree` and `depth` are the smallest call that shows a fault.

    `theirs` and `ours` are the traces of that call, for `Stepper`, and `printed` is the start of
    what it printed. `reading` says how it was called, and `fault` is the kind of failure.
    """

    passed: bool
    message: str
    mistake: str | None = None
    tree: Any = None  # a GameTree or, with game=, a state of that game
    depth: int | None = None
    theirs: Trace | None = None
    ours: Trace | None = None
    reading: str = field(default="", kw_only=True)
    fault: str | None = field(default=None, kw_only=True)
    printed: str = field(default="", kw_only=True)

    def __post_init__(self) -> None:
        for name in "message", "mistake", "reading":
            if text := getattr(self, name):
                object.__setattr__(self, name, text.translate(_PLAIN))

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        return self._verdict.encode(encoding, "backslashreplace").decode(encoding)

    __repr__ = __str__

    @property
    def _verdict(self) -> str:
        return f"{'Passed' if self.passed else 'Not passed'}: {self.message}"

    @property
    def _traces(self) -> dict[str, Trace]:
        return {name: t for name, t in (("Yours", self.theirs), ("Correct", self.ours)) if t}

    def to_text(self) -> str:
        """All that its picture shows, with each search as an outline."""
        outlines = [f"{name}: {t.to_text()}" for name, t in self._traces.items()]
        return "\n\n".join([self._verdict, *outlines])

    def _repr_svg_(self) -> str:
        shown = {
            f"{name}: {t.summary().partition(': ')[2]}": figure(t).scene.at(t.index(None))
            for name, t in self._traces.items()
        }
        if self.tree is not None and not isinstance(self.tree, GameTree):
            shown = {"The position": board_scene(self.tree), **shown}
        head, *rest = self._verdict.split("\n")
        return verdict_svg(self.passed, head, rest, [*shown.values()], [*shown], self.to_text())


def success(examiner: Examiner, algorithm: str) -> Report:
    student, task, trials = examiner.student, examiner.task, examiner.trials
    prunes = task.algorithm is alphabeta
    where = "late position" if task.positions else "tree"
    remarks = {
        f"It passed on {counted(len(trials), where)}.": True,
        "Its cuts could not be seen, so only its answers were judged.": (
            prunes and not any(trial.reads for trial in trials)
        ),
        "It does not always prune on equal, which is safe but reads more leaves.": (
            prunes and not (task.positions or examiner.quick_wins or examiner.cuts_on_equal)
        ),
        "It adds the depth to the score to prefer quick wins. That is another convention, so only "
        "win, draw or loss was judged.": examiner.quick_wins,
        "Its depth counts a move by each player as one. That is another convention, so only "
        "searches to the end were judged.": examiner.rounds,
        "It stops at a chance node at the depth limit. That is another convention: c4lib's "
        "searches still average there.": examiner.stops_at_chance,
    }
    said = " ".join(remark for remark, applies in remarks.items() if applies)
    lines = [f"{student.name} is a correct {algorithm}.", said, *_reading(student)]
    return Report(True, "\n".join(lines), reading=str(student))


def failure(trial: Trial, algorithm: str, mistake: str) -> Report:
    examiner, student, case = trial.examiner, trial.examiner.student, trial.case
    if case.position:
        tree = case.position.real
        place = f"{' / '.join(str(tree).splitlines())} ({tree.turn} to move)"
    else:
        needed = {event.path for event in trial.ours() if isinstance(event, Leaf)}
        kept = {*needed, *trial.asked("estimate")}
        tree = case.with_estimates(lambda path: path in kept or len(path) == case.after)
        place = _typed(tree) + ("" if trial.depth is None else f" at depth {trial.depth}")
        place += f", after a search to depth {case.after}," if case.after else ""
    lines = [f"{student.name} is not yet a correct {algorithm}.", mistake, *_reading(student)]
    lines.append(f"On {place} {_symptom(trial)}.")
    options: dict[str, Any] = {}
    if examiner.task.algorithm is alphabeta and not case.position:
        options["prune_on_equal"] = examiner.skips([5, [5, 9]]) or not examiner.skips([5, [3, 9]])
    if not case.position and examiner.probe([1, 2, 3]).reads == [("c",), ("b",), ("a",)]:
        options["order"] = lambda state: state.moves()[::-1]
    ours, theirs = trace(examiner.task.algorithm, tree, trial.depth, **options), None
    if trial.fault in ("value", "move", "cut"):
        with suppress(ValueError):  # what it did cannot be drawn truthfully
            theirs = trace_of(student, tree, trial.depth, trial.seen, order=options.get("order"))
    return Report(
        *(False, "\n".join(lines), mistake, tree, trial.depth, theirs, ours),
        reading=str(student),
        fault=trial.fault,
        printed=trial.printed,
    )


def _reading(student: Student) -> list[str]:
    """The reading, unless it is the one that the lectures use."""
    plain = all(role in (STATE, DEPTH, DEFAULT) for role in student.roles.values())
    plain &= (student.value_at, student.move_at) in (((), None), ((0,), (1,)))
    return [] if plain and not (student.for_mover or student.horizon) else [str(student)]


def _symptom(trial: Trial) -> str:
    right, (value, move), tree = trial.right, trial.answer, trial.case.tree
    name = getattr(tree, "move_name", repr)
    if trial.fault == "value" and value is not None:
        return f"it gives {number(value)}, and the value is {number(right.value)}"
    if trial.fault in ("value", "move"):
        chosen = repr(move) if isinstance(move, str | int | tuple) else "no move"
        if trial.is_legal(move):
            chosen = f"{name(move)}, worth {number(trial.worth(move))}"
        return f"it chooses {chosen}, and {name(right.move)} is worth {number(right.value)}"
    if trial.fault == "cut" and trial.missed_cut:
        path = trial.missed_cut.read
        leaf = f"the line {', '.join(map(str, path))}" if trial.case.position else path[-1]
        return f"the value is right, but it reads {leaf}, which cannot matter"
    return f"it should give {number(right.value)}"


def _typed(tree: GameTree) -> str:
    """The tree as it would be typed."""
    if tree.is_over():
        return str(tree.utility())
    parts = []
    for move in tree.moves():
        text = _typed(tree.play(move))
        text = f"({tree.probability(move)}, {text})" if tree.turn is CHANCE else text
        parts.append(f"{move}={text}" if isinstance(move, str) else text)
    with suppress(ValueError):
        parts.append(f"estimate={tree.estimate()}")
    return f"{tree.turn.title()}({', '.join(parts)})"
