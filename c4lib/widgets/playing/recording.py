"""The search behind a move as a trace: all of it, or its top levels if it is too large."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import isnan
from typing import Any

from ...checking.any_search import trace
from ...engine.fast import fast_search
from ...experiments.tournament import discs_in
from ...games.connect4 import Connect4
from ...games.heuristic import centre_first
from ...search.events import Deeper, Event, Leaf
from ...search.minimax import minimax
from ...tracing.trace import Trace
from .reasons import Reasons
from .settings import unwrapped
from .thinking import ask_engine, by_the_rules

MAX_STEPPED = 100_000  # nodes; a larger search would take the stepper too long to open
MAX_SIMULATIONS = 2_000


def offer(reasons: Reasons) -> dict[str, str]:
    """The label of the button that opens the stepper, if there is one, and a note beside it."""
    label, why = "Step through its top levels", "The whole tree is too large to draw."
    if reasons.player.search is fast_search:
        why = "The compiled search gives the values below them."
    elif _fits(reasons):
        label, why = "Step through this search", ""
    elif not reasons.top:
        label, why = "", "This search is too large to step through; choose a lower limit."
    return {"label": label, "why": why}


def trace_of(reasons: Reasons, check: Callable[[], object] = lambda: None) -> Trace:
    """It has the move and the values of `reasons`. `check` is called often, and may raise."""
    player, state = reasons.player, reasons.state
    if player.search is fast_search:
        return _top_of_compiled(reasons, check)
    if _fits(reasons):
        if reasons.visits:
            return trace(player.search, state, simulations=reasons.result.leaves, seed=reasons.seed)
        evaluate = by_the_rules(player.evaluate, player)
        again = trace(player.search, state, reasons.depth, evaluate=evaluate, order=player.order)
        # A heuristic that uses random numbers finds another value the second time.
        if again.result.value == reasons.value or isnan(reasons.value):
            return again
    if not reasons.top:
        raise ValueError("this search was too large to record; choose a lower limit")
    search, options = unwrapped(player.search)
    options = {**options, "evaluate": player.evaluate}
    return Trace(search.__name__, state, reasons.top, reasons.result, options=options)


def _fits(reasons: Reasons) -> bool:
    if reasons.visits:
        return reasons.result.leaves <= MAX_SIMULATIONS
    return reasons.nodes <= MAX_STEPPED


def _top_of_compiled(reasons: Reasons, check: Callable[[], object]) -> Trace:
    """Minimax over two levels, with the engine's exact value for each position below them."""
    end = discs_in(reasons.state) + reasons.depth

    def worth(position: Connect4) -> float:
        check()
        return ask_engine(reasons.player, position, end, lambda nodes: check()).value

    def marked(event: Any) -> Event:
        if type(event) is Leaf and reasons.depth > 2 and not event.state.is_over():
            return Deeper(event.path, event.state, event.value, event.value, event.value)
        return event  # type: ignore[no-any-return]

    top = trace(minimax, reasons.state, min(reasons.depth, 2), evaluate=worth, order=centre_first)
    return replace(top, events=tuple(map(marked, top.events)), result=reasons.result)
