"""Alpha-beta: minimax's answer, without reading what cannot change it."""

from math import inf

from ..games.state import MAX, State
from .run import Choice, Evaluate, Hook, Order, Result, Run


def alphabeta(
    state: State,
    depth: int | None = None,
    *,
    evaluate: Evaluate | None = None,
    order: Order | None = None,
    hook: Hook | None = None,
    prune_on_equal: bool = True,
) -> Result:
    """Minimax's value and move, from fewer leaves.

    Somewhere on the way to a node, MAX can already get alpha and MIN can already hold it to beta.
    A value strictly between the two is exact. One at or below alpha may be only an upper bound,
    and one at or above beta only a lower bound.
    """
    run = Run(evaluate, order, hook)  # counts nodes and reports to the hook

    @run.recursion
    def value(state: State, depth: int, alpha: float, beta: float) -> Choice:
        if depth == 0 or state.is_over():
            return run.score(state), None
        moves, maximising = run.moves(state), state.turn == MAX
        best, best_move = -inf if maximising else inf, moves[0]
        for move in moves:
            score, _ = value(state.play(move), depth - 1, alpha, beta)
            if maximising and score > best:
                best, best_move = score, move
                alpha = max(alpha, best)
            elif not maximising and score < best:
                best, best_move = score, move
                beta = min(beta, best)
            run.update(best, alpha, beta)
            if beta <= alpha if prune_on_equal else beta < alpha:
                break  # one of the players has a choice higher up that is at least as good
        return best, best_move

    return run.start(value, state, depth, -inf, inf)
