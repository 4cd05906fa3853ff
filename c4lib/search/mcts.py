"""Monte Carlo tree search, as UCT (Kocsis and Szepesvári, 2006): judge a move by random games."""

from collections.abc import Callable
from math import inf, log, sqrt
from typing import Any

from ..games.state import CHANCE, State
from .run import Hook
from .sampling import THOUSAND, Sampled, Sampling, Tally


def mcts(
    state: State,
    simulations: int | None = THOUSAND,
    *,
    seconds: float | None = None,
    exploration: float = sqrt(2),
    playout: Callable[[Any], float] | None = None,
    seed: int | None = None,
    hook: Hook | None = None,
) -> Sampled:
    """The most visited move, and its mean score for MAX.

    `playout(state)` gives a score in place of a random game. A seed fixes the whole run.
    """
    run = Sampling(state, simulations, seconds, exploration, playout, seed, hook)

    def select(node: Tally) -> Tally:
        """The child with the highest UCB1, and the first of them in a tie."""
        loss, win = run.loss_and_win(node)  # the scores that count as 0 and 1 for its mover
        ln_visits, best, terms = log(node.visits), -inf, []
        for move, child in node.children.items():
            wins = (child.total - loss * child.visits) / (win - loss)
            mean, bonus = wins / child.visits, exploration * sqrt(ln_visits / child.visits)
            if mean + bonus > best:
                best, best_move = mean + bonus, move
            terms.append((mean, bonus))
        return run.follow(node, best_move, terms)

    def simulate() -> None:
        node, line = run.root, [run.root]
        # Select and expand: go down until the game is over, or the node is new.
        while node.moves and (node.visits or node is run.root):
            if node.state.turn == CHANCE:
                node = run.sample(node)
            elif len(node.children) < len(node.moves):
                node = run.expand(node, node.moves[len(node.children)])  # the next untried move
            else:
                node = select(node)
            line.append(node)
        score = run.play_out(node)
        for node in line:  # Back up.
            node.visits += 1
            node.total += score

    return run.repeat(simulate)


def ucb_terms(
    wins: float, visits: int, parent_visits: int, exploration: float = sqrt(2)
) -> tuple[float, float]:
    """The mean and the bonus of one move, for checking work done by hand. UCB1 is their sum."""
    return wins / visits, exploration * sqrt(log(parent_visits) / visits)
