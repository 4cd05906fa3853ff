"""What `check` hands back."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..draw.figure import figure
from ..games.state import CHANCE
from ..games.tree import GameTree
from ..search.alphabeta import alphabeta
from ..search.events import Leaf
from ..tracing.trace import Trace, trace
from ..tracing.words import number
from .trial import Trial
from .verdict import verdict_svg
from .watched import trace_of


@dataclass(frozen=True, repr=False)
class Report:
    """True if the function passed. `tree` and `depth` are the smallest call that shows a fault.

    `theirs` and `ours` are the traces of that call, for `Stepper`.
    """

    passed: bool
    message: str
    mistake: str | None = None
    tree: GameTree | None = None
    depth: int | None = None
    theirs: Trace | None = None
    ours: Trace | None = None

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return f"{'Passed' if self.passed else 'Not passed'}: {self.message}"

    __repr__ = __str__

    def _repr_svg_(self) -> str:
        pictures, headings = [], []
        for heading, drawn in ("Yours", self.theirs), ("Correct", self.ours):
            if drawn:
                pictures.append(figure(drawn).scene.at(drawn.index(None)))
                headings.append(f"{heading}: {drawn.summary().partition(': ')[2]}")
        head, *rest = str(self).split("\n")
        return verdict_svg(self.passed, head, rest, pictures, headings)


def failure(trial: Trial, mistake: str) -> Report:
    student, algorithm = trial.examiner.student, trial.examiner.algorithm
    needed = {event.path for event in trial.ours() if isinstance(event, Leaf)}
    tree = trial.case.with_estimates({*needed, *trial.asked("estimate")}.__contains__)
    depth = "" if trial.depth is None else f" at depth {trial.depth}"
    lines = [
        f"{student.name} is not yet a correct {algorithm.__name__}.",
        mistake,
        f"On {_typed(tree)}{depth} {_symptom(trial)}.",
    ]
    options: dict[str, Any] = {}
    if algorithm is alphabeta:
        options["prune_on_equal"] = not trial.examiner.lets_ties_pass
    if trial.backwards:
        options["order"] = lambda state: state.moves()[::-1]
    ours, theirs = trace(algorithm, tree, trial.depth, **options), None
    if trial.fault in ("value", "move", "cut"):
        theirs = trace_of(student, tree, trial.depth, trial.seen, order=options.get("order"))
    return Report(False, "\n".join(lines), mistake, tree, trial.depth, theirs, ours)


def _symptom(trial: Trial) -> str:
    right, answer = trial.right, trial.answer
    if trial.fault == "value":
        return f"it gives {number(answer.value)}, and the value is {number(right.value)}"
    if trial.fault == "move":
        chosen = repr(answer.move) if isinstance(answer.move, str | int | None) else "no move"
        worth = f", worth {number(trial.worth(answer.move))}" if trial.move_is_legal else ""
        return f"it chooses {chosen}{worth}, and {right.move!r} is worth {number(right.value)}"
    if trial.fault == "cut" and trial.missed_cut:
        return f"the value is right, but it reads {trial.missed_cut[1][-1]}, which cannot matter"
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
