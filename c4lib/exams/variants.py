"""Several trees for one question, all of the same difficulty.

They have one shape, and the search does the same amount of work on each: as many nodes reached,
leaves read, cuts made and edges skipped. Their answers differ.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from ..games.state import Path
from ..games.tree import GameTree
from ..support.dice import Dice
from ..tracing.convention import Convention
from ..tracing.nodes import Tree
from .questions import problem_for

_SHUFFLES = 400


def alike(kind: str, trees: Iterator[GameTree], wanted: int, rules: Convention) -> list[GameTree]:
    """The first `wanted` trees to match one another."""
    groups: dict[object, dict[object, GameTree]] = defaultdict(dict)
    while True:
        work, answer = _measure(kind, tree := next(trees), rules)
        # Different values where there are enough to go round.
        groups[work].setdefault(answer if wanted <= 4 else tree, tree)
        if len(groups[work]) == wanted:
            return list(groups[work].values())


def like(kind: str, tree: GameTree, wanted: int, rules: Convention, dice: Dice) -> list[GameTree]:
    """The tree itself, then shuffles of its leaves. If too few match, it is raised by 1, 2, ..."""
    work, answer = _measure(kind, tree, rules)
    found, scores = {answer: tree}, tree.leaves()
    paths = [node.path for node in Tree(tree).root.walk() if not node.children]
    shuffles = (dice.shuffled(scores) for _ in range(_SHUFFLES))
    raised = ([score + rise for score in scores] for rise in range(1, wanted * len(scores)))
    for leaves in chain(shuffles, raised):
        if len(found) == wanted:
            break
        other = _with_leaves(tree, paths, leaves)
        if (measured := _measure(kind, other, rules))[0] == work:
            found.setdefault(measured[1], other)
    if len(found) < wanted:
        raise ValueError("this tree's value is infinite, so it has no variants; ask for one only")
    return list(found.values())


def _with_leaves(tree: GameTree, paths: Iterable[Path], scores: Iterable[float]) -> GameTree:
    for path, score in zip(paths, scores, strict=True):
        tree = tree.with_leaf(path, score)
    return tree


def _measure(kind: str, tree: GameTree, rules: Convention) -> tuple[object, float]:
    t = problem_for(kind, tree, rules).solution
    cuts = sum(event.kind == "prune" for event in t.events)
    return (t.result.nodes, t.result.leaves, cuts, len(t.pruned)), t.result.value
