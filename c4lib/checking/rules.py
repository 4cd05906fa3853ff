"""Wrong ways to back a value up, and finding the one that a function follows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import inf
from statistics import fmean

from ..games.state import CHANCE, MAX, MIN, Turn
from ..search.expectimax import expectimax
from ..search.expectiminimax import expectiminimax
from ..search.odds import expectation
from ..tracing.words import number
from .samples import ODDS, Sketch
from .trial import Trial
from .visits import agree

Rule = Callable[[Sequence[float]], float]
Rules = Mapping[Turn | str, Rule]  # by whose turn it is; "root" overrules that at the root

# One choice to a tree, so that no correct cut can hide the rule.
_ROWS = ([2, 7, 4], [-5, -3, -8], [9, 1], [3, 8])


def wrong_rule(trial: Trial) -> str | None:
    """The first wrong rule that predicts the function's value on every probe and on this tree."""
    examiner, first = trial.examiner, trial.case.sketch.turn
    trees: list[object] = [nested for row in _ROWS for nested in (row, [row], [[row]])]
    if examiner.algorithm is expectiminimax:
        trees += [[tuple(row)] for row in _ROWS]
    witnesses = [trial, *(examiner.probe(tree, first) for tree in trees)]
    right: Rules = {MAX: max, MIN: fmean if examiner.algorithm is expectimax else min}
    right = {**right, CHANCE: _weighted}
    for rules, sentence in _suspects(trial, right):
        if all(_predicts({**right, **rules}, witness) for witness in witnesses):
            return sentence
    return None


def _suspects(trial: Trial, right: Rules) -> Iterator[tuple[Rules, str]]:
    averaged = [turn for turn in (MIN, CHANCE) if right[turn] is not min]
    if trial.case.sketch.turn is MIN:  # only tried once all is well with MAX at the root
        starts = "It is right when MAX starts, but takes MIN for MAX at the root; ask state.turn."
        yield {"root": max}, starts
        yield {MAX: right[MIN], MIN: max}, starts
    swapped = "MAX and MIN are swapped: MAX takes the highest value."
    yield {MAX: right[MIN], MIN: max}, swapped
    yield {MAX: min}, "MAX takes the lowest value, as MIN would; it must take the highest."
    yield {MIN: max}, "MIN takes the highest value, as MAX would; test state.turn at every node."
    for turn in averaged:
        what = "a chance node" if turn is CHANCE else "MIN's moves"
        yield {turn: sum}, f"It sums over {what} where it should average."
        yield {turn: min}, f"It takes the lowest value over {what}, where it should average."
        yield {turn: max}, f"It takes the highest value over {what}, where it should average."
        yield {turn: lambda v: sum(v) // len(v)}, "It rounds the average down: use / and not //."
    yield {CHANCE: fmean}, "Chance is averaged without its odds: use state.probability(move)."
    twice = "It weighs by the probabilities and then divides as well; they already sum to 1."
    yield {CHANCE: lambda v: _weighted(v) / len(v)}, twice
    yield {MAX: fmean}, "It averages MAX's moves too; MAX takes the highest value."
    yield {MIN: fmean}, "It averages MIN's moves; here MIN takes the lowest value."
    for rules, where in _places(lambda turn: lambda values: values[-1]):
        yield rules, f"It returns the last child's value{where}, forgetting the ones before."
    for rules, where in _places(lambda turn: lambda values: values[0]):
        early = "a return or a break ends the loop too soon, or the best value is never replaced"
        yield rules, f"It returns the first child's value{where}: {early}."
    way_out = "start it at -inf for MAX" + ("." if MIN in averaged else " and at inf for MIN.")
    for start in dict.fromkeys([0, trial.answer.value]):
        why = ", which Connect 4's scores go beyond" * (100 <= abs(start) < 10**7)
        for rules, where in _places(partial(_starting_at, start, right)):
            if abs(start) < inf and not any(turn in averaged for turn in rules):
                yield rules, f"The best value starts at {number(start)}{where}{why}; {way_out}"


def _places(rule: Callable[[Turn], Rule]) -> Iterator[tuple[Rules, str]]:
    yield {MAX: rule(MAX), MIN: rule(MIN)}, ""
    for turn in (MAX, MIN, CHANCE):
        yield {turn: rule(turn)}, f" at {turn} nodes"
    yield {"root": rule(MAX)}, " at the root"


def _starting_at(start: float, right: Rules, turn: Turn) -> Rule:
    return lambda values: right[turn]([start, *values])


def _weighted(values: Sequence[float]) -> float:
    return expectation(ODDS[len(values)], values)


def _predicts(rules: Rules, trial: Trial) -> bool:
    def value(node: Sketch, depth: int, rule: Rule | None = None) -> float:
        if not node.children or (depth == 0 and node.turn is not CHANCE):
            return node.value
        below = depth - (node.turn is not CHANCE)
        return (rule or rules[node.turn])([value(child, below) for child in node.children])

    if trial.fault not in (None, "value", "move", "cut"):
        return False
    depth = -1 if trial.depth is None else trial.depth
    return agree(value(trial.case.sketch, depth, rules.get("root")), trial.answer.value)
