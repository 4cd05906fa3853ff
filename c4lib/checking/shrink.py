"""From a tree on which a function fails to the smallest on which it fails in the same way."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, product
from typing import Any

from ..games.state import CHANCE, MIN
from .positions import below
from .samples import Case, Sketch, sketch
from .trial import Trial

MAX_TRIALS, MAX_EFFORT = 900, 60_000  # counts, not seconds, so the result never varies
PLAIN = (1, 2, 3, 4, 0, -1, -2)


def smallest(trial: Trial) -> Trial:
    """Take away what can go, then try every smaller shape in case that led up a blind alley."""
    examiner, tried = trial.examiner, {trial.case}
    budget = examiner.effort + MAX_EFFORT // (2 if trial.seen.stopped else 1)
    while True:
        cost = _cost(trial.case)
        trees = chain(_simpler(trial.case), _all_smaller(trial.case))
        for case in below(trial.case) if trial.case.position else trees:
            if len(tried) > MAX_TRIALS or examiner.effort > budget:
                return trial
            if case in tried or _cost(case) >= cost or not _is_fair(case, trial):
                continue
            tried.add(case)
            again = examiner.run(case)
            if again.fault == trial.fault and _cost(again.case) < cost:
                trial = again
                break
        else:
            return trial


def _cost(case: Case) -> tuple[float, ...]:
    """Fewer nodes first. Then nothing that looks as if it mattered and does not, such as a tie."""
    nodes = list(case.sketch.nodes())
    leaves = [node.value for node in nodes if not node.children]
    return (
        len(nodes),
        len(leaves),
        not case.named,
        case.limit is not None,
        case.spare,
        case.after or 0,
        sum(node.turn is CHANCE for node in nodes),
        len(leaves) - len(set(leaves)),
        sum(map(_oddness, leaves)),
        sum(_oddness(node.value) for node in nodes),
    )


def _oddness(value: float) -> float:
    return abs(value) + 10 * (value <= 0) + 20 * (value < 0) + 40 * (value != int(value))


def _is_fair(case: Case, like: Trial) -> bool:
    root = case.sketch
    return bool(root.children) and root.turn is like.case.sketch.turn and case.limit != 0


def _simpler(case: Case) -> Iterator[Case]:
    yield replace(case, named=True)
    yield replace(case, after=None)
    yield replace(case, limit=None, spare=0)
    yield replace(case, spare=max(case.spare - 1, 0))
    limits = [None] if case.limit is None else [case.limit, case.limit - 1, max(case.limit - 2, 0)]
    for tree in chain(_edits(case.sketch), _renumbered(case.sketch), _tweaks(case.sketch)):
        for limit in limits:
            yield replace(case, sketch=tree, limit=limit)


def _edits(node: Sketch) -> Iterator[Sketch]:
    """The tree with one part gone, the larger changes first."""
    for lower in list(node.nodes())[1:]:
        yield lower
        if lower.children:
            yield lower.flipped()
    children = node.children
    for i in range(len(children)) if len(children) > 1 else ():
        yield node._replace(children=children[:i] + children[i + 1 :])
    for i, child in enumerate(children):
        for edit in _edits(child):
            yield node._replace(children=(*children[:i], edit, *children[i + 1 :]))


def _renumbered(tree: Sketch) -> Iterator[Sketch]:
    """The same order of scores, in the numbers 1, 2, 3 and so on."""
    for nodes in ([node for node in tree.nodes() if not node.children], tree.nodes()):
        ranks = {value: rank for rank, value in enumerate(sorted({n.value for n in nodes}), 1)}
        yield tree.mapped(lambda n, ranks=ranks: n._replace(value=ranks.get(n.value, 1)))  # type: ignore[misc]


def _tweaks(node: Sketch) -> Iterator[Sketch]:
    for value in PLAIN:
        yield node._replace(value=value)
    for i, child in enumerate(node.children):
        for tweak in _tweaks(child):
            yield node._replace(children=(*node.children[:i], tweak, *node.children[i + 1 :]))


def _all_smaller(case: Case) -> Iterator[Case]:
    """Every tree of up to six nodes and three leaves, with its scores in every order."""
    for size in range(2, min(len(list(case.sketch.nodes())), 7)):
        for shape in _forests(size - 1):
            blank = repr(shape).count("None")
            for scores in product((1, 2, 3), repeat=blank) if blank <= 3 else ():
                if set(scores) == set(range(1, max(scores) + 1)):
                    tree = sketch(_filled(shape, iter(scores)))
                    yield Case(tree.flipped() if case.sketch.turn is MIN else tree)


@cache
def _forests(size: int) -> list[tuple[Any, ...]]:
    """Every row of trees with `size` nodes in all. None is a leaf."""
    if size == 0:
        return [()]
    return [
        (first or None, *rest)
        for used in range(size)
        for first in _forests(used)
        for rest in _forests(size - 1 - used)
    ]


def _filled(shape: Any, scores: Iterator[int]) -> Any:
    return next(scores) if shape is None else [_filled(child, scores) for child in shape]
