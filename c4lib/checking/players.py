"""A student's function, dressed as one of our searches so that it can play."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..games.state import CHANCE, MAX, Move, State
from ..search.run import Evaluate, Hook, Order, Result, check_request, default_score, ordered
from . import watched
from .calling import Student, is_search
from .spy import Watch

Search = Callable[..., Result]


def as_search(function: Callable[..., Any]) -> Search:
    """`function(state)` or `function(state, depth)`, with the signature of our searches.

    The states that it is given score `utility()` and `estimate()` with `evaluate`, and list their
    moves in `order`. If it takes no depth, the game seems to it to end there. If it returns only
    a value, the move is found by asking it about each child. Our own searches are unchanged.
    """
    if is_search(function):
        return function
    student = Student(function)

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
        watch = Watch(evaluate, order)
        answer = student.ask(state, depth, watch)
        if hook:  # its events can be worked out only once it has run
            for event in watched.watch(
                function, state, depth, evaluate=evaluate, order=order
            ).events:
                hook(event)
        move = answer.move
        if not answer.has_move and state.turn is not CHANCE:
            move = _best_child(student, state, depth, watch)
        elif state.turn is not CHANCE and move not in state.moves():
            raise ValueError(
                f"{student.name} chose {move!r}, which is not one of the moves {state.moves()}; "
                f"run check({student.name}) to see why"
            )
        return Result(answer.value, move, watch.nodes, watch.leaves, depth)

    search.__name__ = search.__qualname__ = student.name
    search.student = function  # type: ignore[attr-defined]
    return search


def _best_child(student: Student, state: State, depth: int | None, watch: Watch) -> Move:
    below = None if depth is None else depth - 1

    def worth(move: Move) -> Any:
        child = state.play(move)
        if _is_leaf(child, below):
            return (watch.evaluate or default_score)(child)
        return student.ask(child, below, Watch(watch.evaluate, watch.order)).value

    return (max if state.turn is MAX else min)(ordered(state, watch.order), key=worth)


def _is_leaf(state: State, depth: int | None) -> bool:
    return state.is_over() or (depth == 0 and state.turn is not CHANCE)
