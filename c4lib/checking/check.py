"""Checking a search that a student wrote, by what it does."""

from __future__ import annotations

import io
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from ..games.state import MAX, MIN
from ..search.alphabeta import alphabeta
from ..search.expectimax import expectimax
from ..search.expectiminimax import expectiminimax
from ..search.minimax import minimax
from .calling import Student
from .causes import cause, unwritten
from .report import Report, failure
from .samples import suite
from .shrink import smallest
from .trial import Examiner, Trial

__all__ = ["Report", "check"]

_ALGORITHMS = {f.__name__: f for f in (minimax, alphabeta, expectimax, expectiminimax)}
_MINOR = ("move", "cut")  # reported, in this order, only if every value is right


def check(function: Callable[..., Any], algorithm: Callable[..., Any] | str = alphabeta) -> Report:
    """Try `function(state)` or `function(state, depth)` on some hundreds of trees.

    It may return a value or (value, move). The report is true if it meets `algorithm`, so
    `assert check(f)` works. If not, the report has the smallest `tree` on which it fails, and the
    likely `mistake`. What the function prints is thrown away.
    """
    student = Student(getattr(function, "student", function))
    examiner = Examiner(student, _algorithm(algorithm))
    name = examiner.algorithm.__name__
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        passes, failed = _first_failure(examiner)
        if failed is None:
            return Report(
                True, f"{student.name} is a correct {name}.\n{_remarks(examiner, passes)}"
            )
        if unwritten(failed):
            return Report(False, f"{student.name} is not written yet.", "It is not written yet.")
        if failed.fault == "forbidden":
            mistake = cause(failed)
            return Report(False, f"{student.name} does not count. {mistake}", mistake)
        failed = smallest(failed)
        fickle = any(examiner.run(trial.case).fault for trial in passes[:8])
        return failure(failed, _REMEMBERS if fickle else cause(failed))


_REMEMBERS = (
    "It gives different answers on the same tree: something survives from one call to the next, "
    "such as a global variable or a list as a default argument."
)


def _first_failure(examiner: Examiner) -> tuple[list[Trial], Trial | None]:
    """The trials that it passed, and the first of the worst kind that it did not."""
    passes: list[Trial] = []
    minor: dict[str, Trial] = {}
    for first in (MAX, MIN):
        for case in suite(examiner.algorithm is expectiminimax, first):
            if case.limit is not None and not examiner.student.takes_depth:
                continue
            trial = examiner.run(case)
            if trial.fault is None:
                passes.append(trial)
            elif trial.fault in _MINOR:
                minor.setdefault(trial.fault, trial)
            else:
                return passes, trial
        if minor:
            return passes, minor[min(minor, key=_MINOR.index)]
    return passes, None


def _remarks(examiner: Examiner, passes: list[Trial]) -> str:
    text = f"It passed on {len(passes)} trees."
    if examiner.algorithm is alphabeta and not examiner.cuts_on_equal:
        text += " It does not always prune on equal, which is safe but reads more leaves."
    if examiner.student.sides_with_mover:
        text += " Its value is as the player to move sees it, as in negamax."
    return text


def _algorithm(given: Any) -> Callable[..., Any]:
    for name, algorithm in _ALGORITHMS.items():
        if given is algorithm or given == name:
            return algorithm
    raise ValueError(
        f"there is no check for {getattr(given, '__name__', given)!r}; pass your function first, "
        f"then one of c4lib's {', '.join(_ALGORITHMS)}"
    )
