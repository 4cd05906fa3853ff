"""Checking a search that a student wrote, by what it does."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import isfinite
from numbers import Real
from typing import Any

from ..games.adapters import Adapted, adapt, adaptable
from ..games.state import MAX, MIN, Turn
from ..search.alphabeta import alphabeta
from ..search.mistakes import check_request
from ..tracing.searches import SEARCHES
from .causes import UNKNOWN, cause, remembers, unwritten
from .positions import endings
from .reading import Unclear, read
from .report import Report, failure, success
from .roles import hinted, is_guessed
from .shrink import smallest
from .trial import Examiner, Task, Trial

__all__ = ["Report", "check"]

_MINOR = ("move", "cut")  # reported, in this order, only if every value is right
_REMEMBERS = (
    "It gives different answers on the same tree: something survives from one call to the next, "
    "such as a global variable or a list as a default argument."
)


def check(
    function: Callable[..., Any],
    algorithm: Callable[..., Any] | str = alphabeta,
    *,
    game: Any = None,
    first: Turn | str | None = None,
    scores: tuple[float, float] | None = None,
) -> Report:
    """Work out how to call `function`, and try it on some hundreds of trees.

    The report is true if it meets `algorithm`, so `assert check(f)` works. If not, the report has
    the smallest `tree` on which it fails, and the likely `mistake`.

    `first="max"` promises that MAX is at the root, and `scores=(-1, 1)` that every score is in that
    range. With `game=`, which is anything that `adapt` takes, it gets that game's own positions.
    """
    name, judge = _algorithm(algorithm)
    task = _with_game(Task(judge, _firsts(first), _scores(scores)), game)
    function = getattr(function, "student", function)
    examiner = Examiner(read(function, task), task).learn_conventions()
    student, failed = examiner.student, _first_failure(examiner)
    if failed is None:
        return success(examiner, name)
    if unwritten(failed):
        message = f"{student.name} is not written yet."
        return Report(False, message, "It is not written yet.", fault="unwritten")
    if failed.fault == "forbidden":
        mistake = cause(failed)
        return Report(
            False, f"{student.name} does not count. {mistake}", mistake, fault="forbidden"
        )
    fickle = remembers(failed)
    failed = smallest(failed)
    mistake = _REMEMBERS if fickle else cause(failed)
    blind = [
        repr(p.name) for p, role in student.roles.items() if is_guessed(p, role) and not hinted(p)
    ]
    if mistake == UNKNOWN and blind:
        raise Unclear(student, f"nothing that was tried for {', '.join(blind)} made it a search")
    return failure(failed, name, " ".join([mistake, *_promise_that_helps(failed)]))


def _first_failure(examiner: Examiner) -> Trial | None:
    """The first trial of the worst kind that it fails."""
    minor: dict[str, Trial] = {}
    for first in examiner.task.firsts:
        for case in examiner.cases(first):
            examiner.trials.append(trial := examiner.run(case))
            if trial.fault in _MINOR:
                minor.setdefault(trial.fault, trial)
            elif trial.fault:
                return trial
        if minor:
            return minor[min(minor, key=_MINOR.index)]
    return None


def _promise_that_helps(failed: Trial) -> Iterator[str]:
    """A sentence, if the function passes once it may take something for granted."""
    student, task = failed.examiner.student, failed.examiner.task
    starts = 'first="max"' if len(task.firsts) > 1 else ""
    if starts and failed.case.sketch.turn is MIN:
        yield f"If MAX always starts, check it with {starts}."  # it has passed all those trees
    elif failed.fault == "cut" or failed.case.after or failed.seen.of("twin"):
        return  # a small range of scores would only hide the fault
    elif student.answered and not (task.scores or task.positions):
        for scores in (-1, 1), (0, 100):
            examiner = Examiner(student, replace(task, scores=scores)).learn_conventions()
            still = _first_failure(examiner)
            if still is None or (starts and still.case.sketch.turn is MIN):
                also = f" and {starts}" * (still is not None)
                yield (
                    "If the game's scores have a known range, say so: "
                    f"it passes with scores={scores}{also}."
                )
                return


def _with_game(task: Task, game: Any) -> Task:
    if game is None:
        return task
    state = game if not (isinstance(game, Adapted) or adaptable(game)) else adapt(game)
    check_request(state)
    positions = [case for case in endings(state, 16, 260) if case.sketch.turn in task.firsts]
    if not any(len({node.value for node in case.sketch.nodes()}) > 1 for case in positions):
        raise ValueError(
            "found no position of this game that is small enough to search to the end, with a "
            "winner; pass one near the end, as game=adapt(game, position), or leave game= out"
        )
    return replace(task, positions=positions, own_positions=isinstance(state, Adapted))


def _firsts(first: Any) -> tuple[Turn, ...]:
    firsts = tuple(turn for turn in (MAX, MIN) if first is None or str(first).upper() == turn)
    if not firsts:
        raise ValueError(f'first={first!r} is no player; pass "max" or "min"')
    return firsts


def _scores(scores: Any) -> tuple[float, float] | None:
    match scores:
        case None:
            return None
        case (Real() as low, Real() as high) if isfinite(low) and isfinite(high) and low < high:
            return scores[0], scores[1]
    raise ValueError(f"scores={scores!r} is no range; pass the lowest and the highest, as (-1, 1)")


def _algorithm(given: Any) -> tuple[str, Callable[..., Any]]:
    """Its name, and the search to judge by."""
    known = {name: search.checked_as for name, search in SEARCHES.items() if search.checked_as}
    for name, judge in known.items():
        if given is SEARCHES[name].function or given == name:
            return name, judge
    raise ValueError(
        f"there is no check for {getattr(given, '__name__', given)!r}; pass your function first, "
        f"then one of c4lib's {', '.join(known)}"
    )
