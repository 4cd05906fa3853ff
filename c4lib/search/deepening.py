"""Iterative deepening: search one move deep, then two, then three, while there is time."""

from dataclasses import replace
from math import inf

from ..games.state import LimitError, Move, State
from .deadline import Deadline, deepen
from .deadline import check_seconds as check_seconds
from .mistakes import check_functions, check_request
from .run import Evaluate, Hook, Order, Result, Run, default_score, ordered
from .table import table_search, with_table


def iterative_deepening(
    state: State,
    depth: int | None = None,
    *,
    seconds: float | None = None,
    evaluate: Evaluate | None = None,
    order: Order | None = None,
    hook: Hook | None = None,
) -> Result:
    """The answer of the deepest round that finished; `nodes` counts all the rounds.

    The first round always finishes, so there is always a move. A round that reads only finished
    games is the last. Each round tries first the moves that did best before, so a tie goes to the
    last round's choice, which may not be the leftmost: pruning proves only that the other moves
    are no better, and to learn whether they are as good would take more search.
    """
    check_request(state, depth)
    check_functions(evaluate=evaluate, order=order)
    deadline, best_moves = Deadline(seconds), dict[State, Move]()
    leaves = _Leaves(evaluate, deadline)

    def best_first(state: State) -> list[Move]:
        return sorted(ordered(state, order), key=lambda move: move != best_moves.get(state))

    def search_to(limit: int) -> Result:
        leaves.new_round(last=limit == depth)
        return run.start(with_table(run, best_moves), state, limit, -inf, inf)

    run = Run(leaves.score, best_first, hook)
    run.endless = may_circle = depth is None and seconds is None
    if depth == 0:
        return search_to(0)
    for limit, result in deepen(search_to, deadline, depth):
        if limit == depth or leaves.unfinished is None:
            return replace(result, depth=limit if depth is None else depth)
        if may_circle and leaves.unfinished in best_moves:
            # A position came up again further down. If that is a circle, this says so at once.
            may_circle = False
            table_search(state, evaluate=evaluate, order=best_first)
    if leaves.no_estimate:
        raise LimitError(
            f"time ran out before the end of the game, and a {type(state).__name__} has no "
            "estimate to choose a move by; pass evaluate=, a function that scores a state"
        )
    return replace(result, nodes=run.nodes, leaves=run.leaves)


class _Leaves:
    """Scores the leaves, watches the clock, and notes whether a round had to guess."""

    def __init__(self, evaluate: Evaluate | None, deadline: Deadline) -> None:
        self.evaluate, self.deadline = evaluate, deadline
        self.no_estimate = False

    def new_round(self, last: bool) -> None:
        self.last = last
        self.unfinished: State | None = None  # the round's first leaf where the game goes on

    def score(self, state: State) -> float:
        self.deadline.check()
        if self.unfinished is None and not state.is_over():
            self.unfinished = state
        if self.evaluate:
            return self.evaluate(state)
        try:
            return default_score(state)
        except ValueError:
            if self.last or state.is_over():
                raise
            self.no_estimate = True
            return 0  # an early round only orders the moves for the next, so any guess is safe
