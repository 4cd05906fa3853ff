"""Finding out how to call a function, by trying it.

Each likely reading is tried on a few small trees. The one under which the function behaves most
like a search is kept.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import Enum
from heapq import merge
from inspect import Parameter, isfunction, signature
from itertools import islice
from math import inf
from typing import Any

from ..games.adapters import Adapted
from ..games.state import MAX, MIN, State, Turn
from ..search.alphabeta import alphabeta
from ..search.expectimax import expectimax
from ..search.expectiminimax import expectiminimax
from ..search.minimax import minimax
from .calling import Key, Student, moves_in, name_of, number, parts
from .positions import endings
from .roles import ALPHA, BETA, DEFAULT, EXTRAS, STATE, Role, castings, hinted, is_guessed
from .samples import Case, Sketch, line, sketch
from .spy import Spy
from .trial import Examiner, Task, Trial
from .visits import agree

MOST_READINGS, MOST_LINES = 1200, 250_000  # counts, not seconds, so the result never varies
RULED_OUT = 100  # so many misses for a role that contradicts what the function passes to itself
_ONE_EACH = [[20, 60, 40], [[30, 80], [-40, 90], [50, 70]], [[-60, -20], [-30, -50], [-70, -10]]]


class Unclear(ValueError):
    """No reading fits. That is no fault of the function's."""

    def __init__(self, student: Student, why: str) -> None:
        plain = {"state": "state", "depth": "depth", "game": "game", "level": "0"}
        given = {
            p.name: "..." if is_guessed(p, role) else plain.get(role.kind, role.words)
            for p, role in student.roles.items()
            if role.give
        }
        takes = [name for name in ("state", "game", "depth") if name in given.values()]
        passed = ", ".join(
            f"{name}=..." if " " in what or what == "..." else f"{name}={what}"
            for name, what in given.items()
        )
        super().__init__(
            f"could not work out how to call {student.name}: {why}. Wrap it in a line that gives "
            f"a value, a move or both: lambda {', '.join(takes)}: {student.name}({passed})"
        )


def read(function: Callable[..., Any], task: Task) -> Student:
    """The function, with the reading under which it comes closest to doing the task."""
    probes, parameters = _probes(task), _parameters(function)
    start = probes[0].position.real if task.positions else None
    blank = Student(function, {}, own_positions=task.own_positions)
    best, lowest, effort, errors = list[Trial](), inf, 0, dict[int, set[str]]()
    for cost, roles in islice(_readings(blank, parameters, task, probes[0], start), MOST_READINGS):
        if cost / 4 >= lowest or effort > MOST_LINES:
            break
        examiner = Examiner(replace(blank, roles=roles), task)
        trials = [examiner.run(probes[0])]
        floor = cost / 4 + (not examiner.student.takes("depth"))
        misses = floor + _misfit(trials[0]) + _misses(trials[0])
        sampler = trials[0].seen.samples and not trials[0].seen.recursive
        if trials[0].fault == "forbidden" or sampler:
            best, lowest = [*trials, *map(examiner.run, probes[1:3])], 0
            break
        if misses < RULED_OUT:
            errors.setdefault(len(trials[0].seen.notes), set()).add(_error(trials[0]))
        for case in probes[1:]:
            if misses < lowest and not (case.limit and not examiner.student.takes("depth")):
                trials.append(examiner.run(case))
                misses += _misses(trials[-1]) + 8 * _misplaces_a_bound(trials[-1])
        effort += examiner.effort
        if misses < lowest:
            best, lowest = trials, misses
        if misses == floor:
            break
    if not best:
        raise Unclear(
            replace(blank, roles=dict.fromkeys(parameters, EXTRAS[0])), "it takes too much"
        )
    student = _with_result(best)
    if lowest >= RULED_OUT and student.guesses:
        raise Unclear(student, f"nothing that was tried for {student.guesses} fits its own calls")
    if not student.answered:
        _blame_ourselves(student, best[0], errors[max(errors)] if errors else set())
    elif not student.takes("depth") and not task.positions:
        reach = Examiner(student, task).run(Case(line(12).alternated(task.firsts[0]))).seen.reach
        student = replace(student, horizon=reach if 2 <= reach < 12 else None)
    return student


def read_for_play(function: Callable[..., Any], state: State) -> Student:
    """As `read`, for a function that may know only the game that this state is from."""
    outcomes: list[Student | Unclear] = []
    for task in _tasks(state):
        try:
            outcomes.append(student := read(function, task))
            if student.answered or student.samples:
                return student
        except Unclear as unclear:
            outcomes.append(unclear)
    for outcome in reversed(outcomes):  # its own error, when it is called, will say the most
        if isinstance(outcome, Student) and not outcome.own_positions:
            return outcome
    raise outcomes[0]  # type: ignore[misc]


def seems_right(student: Student, first: Turn) -> bool:
    """Whether it gives the right values on our trees, as a minimax or as an expectimax."""
    firsts = (MIN if first == MIN else MAX,)
    tasks = [Task(search, firsts, alone=False) for search in (minimax, expectimax)]
    examiners = [Examiner(student, task).learn_conventions() for task in tasks]
    return not student.own_positions and any(
        not any(each.run(case).fault for case in each.cases(*firsts)) for each in examiners
    )


def _tasks(state: State) -> Iterator[Task]:
    yield Task(alone=False)
    if not state.is_over() and (positions := endings(state, 6, 30)):
        yield Task(expectiminimax, positions=positions, alone=False)
        if isinstance(state, Adapted):
            yield Task(expectiminimax, positions=positions, alone=False, own_positions=True)


def _parameters(function: Callable[..., Any]) -> list[Parameter]:
    if not callable(function):
        raise ValueError(f"{function!r} is no function; pass the function, without calling it")
    every, name = signature(function).parameters.values(), name_of(function)
    named = [p for p in every if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if not named and any(p.kind is p.VAR_POSITIONAL for p in every):  # a decorator's wrapper
        cells = [cell.cell_contents for cell in getattr(function, "__closure__", None) or ()]
        inner = [each for each in cells if isfunction(each) and each is not function]
        return _parameters(inner[0] if inner else lambda state: None)
    if not named:
        raise ValueError(f"{name} takes no state; write it as {name}(state, depth)")
    if named[0].name == "self":
        raise ValueError(f"{name} is a method; make an object first, and pass my_object.{name}")
    return named


def _probes(task: Task) -> list[Case]:
    """The first is deep, to show what the function hands down. In the rest, the choice matters."""
    if task.positions:
        fair = [case for case in task.positions if case.sketch.turn in task.firsts]
        varied = [c for c in fair if len({node.value for node in c.sketch.nodes()} - {0}) > 1]
        deep = next((case for case in fair if case.sketch.plies >= 3), fair[-1])
        pool = varied + [case for case in fair if len(case.sketch.children) > 1]
        return [
            deep,
            *(c for t in task.firsts for c in [c for c in pool if c.sketch.turn is t][:4]),
        ]
    halves = [(10, 70, 20), (90, 30, 80)]  # worth 90 at depth 1, 70 at depth 2, and 80 in the end
    limited = [Sketch(a, MIN, (Sketch(b, MAX, (Sketch(c),)),)) for a, b, c in halves]
    cases = [Case(line(4, 40)), *(Case(sketch(nested)) for nested in _ONE_EACH)]
    cases.append(Case(Sketch(0, MAX, tuple(limited)), 2))
    flipped = [replace(case, sketch=case.sketch.flipped()) for case in cases]
    return [*(cases if MAX in task.firsts else flipped), *flipped[:3] * (len(task.firsts) > 1)]


def _readings(
    blank: Student, parameters: list[Parameter], task: Task, case: Case, start: Any
) -> Iterator[tuple[int, dict[Parameter, Role]]]:
    """The castings for the parameter that it treats as the state, or for any if that is unclear."""

    def reach(state: Parameter) -> int:
        one = Role("extra", "1", lambda root: 1)
        roles = {p: one if p.default is p.empty else DEFAULT for p in parameters} | {state: STATE}
        seen = Examiner(replace(blank, roles=roles), task).run(case).seen
        return len(seen.of("moves", "utility", "estimate"))

    likely = sorted(parameters, key=lambda p: ("state" not in hinted(p), "game" in p.name.lower()))
    named = [p for p in likely if "state" in hinted(p)]
    states = [p for p in likely if len(likely) > 1 and reach(p)] or named or likely[:3]
    game = task.own_positions and start.game is not None
    each = [castings(blank.function, parameters, state, game) for state in states]
    return merge(*each, key=lambda casting: casting[0])


def _misses(trial: Trial) -> float:
    """0 if the right value or move is somewhere in its result, and more the further off it is."""
    seen, tree = trial.seen, trial.case.tree
    if seen.samples:
        return 0
    if not seen.reach and not trial.examiner.student.own_positions:
        return 3 if seen.error else 4
    found = parts(seen.returned).values()
    signs = (1, -1) if tree.turn == MIN else (1,)
    values = [
        sign * value for part in found if (value := number(part)) is not None for sign in signs
    ]
    if any(map(trial.is_right, values)):
        return 0
    if moves := [move for part in found for move in moves_in(part, tree)]:
        return 0 if trial.is_best(moves[0]) else 2
    return 1 if any(value * trial.right.value > 0 for value in values) else 2 + bool(seen.error) / 4


def _misfit(trial: Trial) -> float:
    """How badly the roles fit what the function passes to itself."""
    handed: dict[str, dict[int, Any]] = {}  # for each name, its first value at each level
    for note in trial.seen.of("call"):
        for name, value in note.value.items():
            handed.setdefault(name, {}).setdefault(len(note.path), value)
    rising = {name for name, values in handed.items() if _rises(list(values.values()))}
    examiner, misfit = trial.examiner, 0
    window = [r for p, r in examiner.student.roles.items() if r in (ALPHA, BETA) and not hinted(p)]
    if window == [BETA, ALPHA] and examiner.task.algorithm is alphabeta and not trial.case.position:
        misfit += RULED_OUT * (not examiner.skips([5, [3, 9]]))  # it would hide a reversed cut test
    for parameter, role in examiner.student.roles.items():
        values = [v for ply, v in handed.get(parameter.name, {}).items() if ply and v is not None]
        if role.kind == "side":
            sides = [(side, type(side) is bool) for side in role.sides]
            fits = all((v, type(v) is bool) in sides for v in values if isinstance(v, int | str))
        elif role.kind == "level":
            fits = bool(rising)
        else:
            token = len(values) > 2 and isinstance(values[0], int | str | Enum)
            flips = token and values[0] == values[2] != values[1]
            fits = role.kind in ("default", "state") or not flips
        misfit += RULED_OUT * (not fits) + 2 * (role.kind == "depth" and parameter.name in rising)
    return misfit


def _misplaces_a_bound(trial: Trial) -> bool:
    """Whether it passes a leaf's score down in a parameter that we took for something else."""
    scores = {abs(note.value) for note in trial.seen.of("utility") if abs(note.value) >= 20}
    roles = trial.examiner.student.roles.items()
    others = [p.name for p, role in roles if role.kind in ("side", "extra", "depth", "level")]
    handed = (number(call.value.get(name)) for call in trial.seen.of("call") for name in others)
    return not trial.case.position and any(value and abs(value) in scores for value in handed)


def _rises(values: list[Any]) -> bool:
    counts = all(type(value) is int for value in values)
    return counts and values == sorted(values) and values[0] < values[-1]


def _with_result(trials: Sequence[Trial]) -> Student:
    """Find the value and the move in what it returned."""
    student, task = trials[0].examiner.student, trials[0].examiner.task
    results = [
        (t, parts(t.seen.returned)) for t in trials if not t.seen.error and not t.seen.stopped
    ]
    keys = sorted(dict.fromkeys(key for _, found in results for key in found), key=len)

    def as_value(key: Key, sign: int) -> float:
        total = 0.0
        for trial, found in results:
            if (value := number(found.get(key))) is not None:
                value *= sign if trial.case.tree.turn == MIN else 1
                right = trial.right.value
                total += 0.01 + (value * right > 0 or value == right) + agree(value, right)
        return total

    def as_move(key: Key) -> float:
        moves = [(t, moves_in(found.get(key), t.case.tree)) for t, found in results]
        return sum(1 + trial.is_best(move[0]) for trial, move in moves if move)

    worth = {key: max(as_value(key, 1), as_value(key, -1)) for key in keys}
    always = [k for k in keys if all(moves_in(found.get(k), t.case.tree) for t, found in results)]
    moves = [
        k for k in keys if as_move(k) > worth[k] or (k in always and worth[k] < 2 * len(results))
    ]
    move_at = max(moves, key=as_move, default=None)
    others = [k for k in keys if worth[k] and (move_at is None or k[: len(move_at)] != move_at)]
    value_at = max(others, key=worth.__getitem__, default=None)
    if value_at is not None and move_at is not None and as_move(move_at) == 2 * len(results):
        counts = all((number(found.get(value_at)) or 0) > 0 for _, found in results)
        if counts and worth[value_at] < len(results):  # of nodes or of seconds, and no value
            value_at = None
    if move_at is None and value_at is not None and not task.positions:
        places = [(number(found.get(value_at)), t.case.tree.moves(), t) for t, found in results[1:]]
        if places and all(n in range(len(m)) and t.is_best(m[int(n or 0)]) for n, m, t in places):
            raise Unclear(student, "its result is a place in state.moves(), and not the move")
    if value_at in ((0,), (1,)) and move_at is None and all((1,) in f for _, f in results):
        sizes = [(number(found.get(value_at)), abs(t.right.value)) for t, found in results]
        if not any(value and agree(abs(value), right) for value, right in sizes):
            value_at, move_at = (0,), (1,)  # nothing fits, so read the pair as the lectures do
    if value_at and move_at is None:  # a move that is never legal must not pass for "no move"
        empty = [
            k for k in keys if len(k) == 1 and all(_no_move(found.get(k)) for _, found in results)
        ]
        move_at = next((k for k in empty if re.search(r"^[01]$|move|action", str(k[0]))), None)
    samples, answered = any(t.seen.samples for t in trials), (value_at, move_at) != (None, None)
    if not answered:
        value_at, move_at = (None, ()) if samples else ((), None)
        for _, found in results:
            if (
                len(found) > 1
                and not all(map(_no_move, found.values()))
                or isinstance(found[()], str)
            ):
                raise Unclear(student, f"its result, {found[()]!r:.60}, holds no value or move")
    return replace(
        student,
        value_at=value_at,
        move_at=move_at,
        for_mover=value_at is not None and as_value(value_at, -1) > as_value(value_at, 1),
        recursive=frozenset(code for trial in trials for code in trial.seen.recursive),
        samples=samples,
        answered=answered,
    )


def _no_move(part: Any) -> bool:
    return part is None or part is ... or isinstance(part, str | list) or type(part) is Spy


def _error(trial: Trial) -> str:
    return re.sub(r"\d+", "", repr(trial.seen.error))


def _blame_ourselves(student: Student, trial: Trial, errors: set[str]) -> None:
    """Raise Unclear unless the function fails in the same way whatever we guess."""
    error, line = trial.seen.error, trial.seen.line
    if error is None or isinstance(error, NotImplementedError):
        return
    if not trial.seen.of("moves", "utility", "estimate") and "Spy" in str(error):
        raise Unclear(
            student, "it needs another kind of position (for a game of your own, pass game=)"
        )
    if student.guesses and (len(errors) != 1 or re.search(r"\b(raise|assert)\b", str(line))):
        why = (
            f"nothing that was tried for {student.guesses} worked ({type(error).__name__}: {error})"
        )
        raise Unclear(student, why)
