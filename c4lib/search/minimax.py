"""Minimax: MAX takes the highest child, MIN the lowest."""

from math import inf

from ..games.state import MAX, State
from .run import Choice, Evaluate, Hook, Order, Result, Run


def minimax(
    state: State,
    depth: int | None = None,
    *,
    evaluate: Evaluate | None = None,
    order: Order | None = None,
    memo: bool = False,
    hook: Hook | None = None,
) -> Result:
    """The score that MAX can guarantee against any opponent, and the first move that does so."""
    run = Run(evaluate, order, hook, memo=memo)  # counts nodes and reports to the hook

    @run.recursion
    def value(state: State, depth: int) -> Choice:
        if depth == 0 or state.is_over():
            return run.score(state), None
        moves, maximising = run.moves(state), state.turn == MAX
        best, best_move = -inf if maximising else inf, moves[0]
        for move in moves:
            score, _ = value(state.play(move), depth - 1)
            if (maximising and score > best) or (not maximising and score < best):
                best, best_move = score, move
            run.update(best)
        return best, best_move

    return run.start(value, state, depth)
