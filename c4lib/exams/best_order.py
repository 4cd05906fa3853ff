"""The order of moves in which alpha-beta reads the fewest leaves.

Best move first is not always enough on a ragged tree. Along the best line each node must be proved
exactly. Every other subtree need only be shown no better than the root's value, and the cheapest
child that shows it may not be the best one.
"""

from __future__ import annotations

from math import inf

from ..games.state import MAX, MIN, Move, Turn
from ..games.tree import GameTree, Max, Min
from ..search.minimax import minimax


def best_order(tree: GameTree, prune_on_equal: bool = True) -> GameTree:
    """The same tree with its children moved. Give its nodes names, to tell them apart after."""
    value = minimax(tree).value
    if not prune_on_equal and tree.leaves().count(value) > 1:
        raise ValueError(
            f"several leaves hold the root's value, {value}, and ties do not prune here; "
            "change all but one of them, or prune on equal"
        )
    return _proof(tree, value, None)[1]


def _proof(tree: GameTree, value: float, refuter: Turn | None) -> tuple[float, GameTree]:
    """The fewest leaves that show `refuter` can hold `value` here or, for None, that both can."""
    if tree.is_over():
        score = tree.utility()
        shown = {None: score == value, MAX: score >= value, MIN: score <= value}[refuter]
        return (1 if shown else inf), tree
    children = {move: tree.play(move) for move in tree.moves()}
    against = refuter or (MIN if tree.turn is MAX else MAX)
    others = {move: _proof(child, value, against) for move, child in children.items()}
    if refuter is None:
        firsts = {move: _proof(child, value, None) for move, child in children.items()}
    elif refuter is tree.turn:  # one child is enough, and the rest are cut
        firsts, others = others, {move: (0, child) for move, child in children.items()}
    else:
        firsts = others

    def cost(first: Move) -> float:
        return firsts[first][0] + sum(others[move][0] for move in children if move != first)

    first = min(children, key=cost)
    ordered = [firsts[first][1], *(others[move][1] for move in children if move != first)]
    return cost(first), GameTree((Max if tree.turn is MAX else Min)(*ordered, name=tree.name))
