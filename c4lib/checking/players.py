"""A student's function, dressed as one of our searches so that it can play."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import nan
from typing import Any

from ..games.connect4 import Connect4
from ..games.state import CHANCE, MAX, Move, State
from ..search.mistakes import check_request
from ..search.run import Evaluate, Hook, Order, Result, default_score, ordered
from .calling import Answer, Student, is_search, number
from .observe import observe, root_of
from .reading import read_for_play
from .roles import DEFAULT
from .spy import Watch
from .trial import CALLS, PATIENCE, quietly
from .watched import Untraceable, answer_of, watch_student

Search = Callable[..., Result]


def as_search(function: Callable[..., Any]) -> Search:
    """A student's search, with the signature of ours. Our own searches are unchanged.

    The states that it is given score `utility()` and `estimate()` with `evaluate`, and list their
    moves in `order`. If it takes no depth, the game seems to it to end there. If it returns only
    a value, the move is found by asking it about each child; if only a move, the value is NaN.
    """
    if is_search(function):
        return function
    read = read_for_play(function, Connect4())
    _refuse_heuristic(read)

    def search(
        state: State,
        depth: int | None = None,
        *,
        evaluate: Evaluate | None = None,
        order: Order | None = None,
        hook: Hook | None = None,
    ) -> Result:
        check_request(state, depth)
        if _is_leaf(state, depth):
            return Result((evaluate or default_score)(state), None, 1, 1, depth)
        known = read.answered or isinstance(state, Connect4)
        student, watch = read if known else read_for_play(function, state), Watch(evaluate, order)
        value, move = _ask(student, state, depth, watch)
        if hook:  # its events can be worked out only once it has run
            with suppress(Untraceable):
                for event in watch_student(student, state, depth, evaluate, order).events:
                    hook(event)
        if student.move_at is None and state.turn != CHANCE:
            move = _best_child(student, state, depth, watch)
        elif state.turn != CHANCE and move not in state.moves():
            raise ValueError(
                f"{student.name} chose {move!r}, which is not one of the moves {state.moves()}; "
                f"run check({student.name}) to see why"
            )
        return Result(nan if value is None else value, move, watch.nodes, watch.leaves, depth)

    search.__name__ = search.__qualname__ = read.name
    search.student = function  # type: ignore[attr-defined]
    return search


def _refuse_heuristic(student: Student) -> None:
    """A heuristic gives numbers that are not moves, and looks at most a move and a reply ahead."""
    if student.recursive or student.samples or any(p.name == "depth" for p in student.roles):
        return
    kept = {p: role if p.default is p.empty else DEFAULT for p, role in student.roles.items()}
    student = replace(student, roles=kept)
    for state in map(Connect4, ("4453", "141475", "41417")):
        with quietly():
            watch = Watch(lambda state: 0)
            seen = observe(student, state, 3, watch, patience=50 * PATIENCE, calls=CALLS)
        if seen.reach > 2 or seen.recursive or number(seen.returned) is None:
            return
        if student.move_at is None or seen.returned not in state.moves():
            raise ValueError(
                f"{student.name} is a heuristic, not a search: it scores a position without "
                f"looking ahead; pass it as evaluate={student.name * student.name.isidentifier()}"
            )


def _ask(student: Student, state: State, depth: int | None, watch: Watch) -> Answer:
    return answer_of(student, student.call(root_of(student, state, depth, watch)[1]), state)


def _best_child(student: Student, state: State, depth: int | None, watch: Watch) -> Move:
    below = None if depth is None else depth - 1

    def worth(move: Move) -> Any:
        child = state.play(move)
        if _is_leaf(child, below):
            return (watch.evaluate or default_score)(child)
        return _ask(student, child, below, Watch(watch.evaluate, watch.order)).value

    return (max if state.turn == MAX else min)(ordered(state, watch.order), key=worth)


def _is_leaf(state: State, depth: int | None) -> bool:
    return state.is_over() or (depth == 0 and state.turn != CHANCE)
