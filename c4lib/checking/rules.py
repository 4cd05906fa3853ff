"""Wrong ways to back a value up, and finding the one that a function follows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from math import inf
from statistics import fmean
from typing import Any

from ..games.state import CHANCE, MAX, MIN, Turn
from ..search.expectimax import expectimax
from ..search.expectiminimax import expectiminimax
from ..tracing.words import number
from .cuts import why_only_first
from .trial import Trial
from .visits import Visit, agree

Rule = Callable[[Sequence[float]], float]
Rules = Mapping[Turn | int, Rule]  # by whose turn it is; a number overrules that at its level

# One choice to a tree, so that no correct cut can hide the rule.
_ROWS = ([2, 7, 4], [-5, -3, -8], [9, 1], [3, 8])
ONLY_MAX = "It is right when MAX starts, but takes MIN for MAX at the root; ask whose turn it is."


def wrong_rule(trial: Trial) -> str | None:
    """The first wrong rule that predicts the function's answer on every probe and on this tree."""
    examiner, first = trial.examiner, trial.case.sketch.turn
    algorithm = examiner.task.algorithm
    trees: list[object] = [each for row in _ROWS for each in (row, [row], [[row]], [[[row]]])]
    trees += [[tuple(row)] for row in _ROWS if algorithm is expectiminimax]
    others = (examiner.probe(tree, first) for tree in trees)
    if trial.case.position:
        others = (examiner.run(case) for case in islice(examiner.cases(first), 30))
    witnesses = [trial, *others]
    if where := _only_first([visit for each in witnesses for visit in each.root.walk()]):
        return f"It reads only the first child {where}: {why_only_first(trial)}."
    right: Rules = {MAX: max, MIN: fmean if algorithm is expectimax else min, CHANCE: _weighted}
    for rules, sentence in _suspects(trial, right):
        if all(_predicts({**right, **rules}, witness) for witness in witnesses):
            return sentence
    return None


def _only_first(visits: list[Visit]) -> str | None:
    """Where it never gets as far as a second move."""
    choices = [visit for visit in visits if len(visit.moves) > 1]
    places = {
        "of every node": choices,
        **{
            f"of {t} nodes": [v for v in choices if v.path and v.state.turn == t]
            for t in (MAX, MIN, CHANCE)
        },
        "of the root": [visit for visit in choices if not visit.path],
    }
    for where, there in places.items():
        if len(there) > 1 and all(
            len(v.children) == 1 and v.returned not in (inf, -inf) for v in there
        ):
            return where
    return None


def _suspects(trial: Trial, right: Rules) -> Iterator[tuple[Rules, str]]:
    averaged = [turn for turn in (MIN, CHANCE) if right[turn] is not min]
    first, firsts = trial.case.sketch.turn, trial.examiner.task.firsts
    swapped: Rules = {MAX: right[MIN], MIN: max}
    if first is MIN and MAX in firsts:  # only tried once all is well with MAX at the root
        yield {0: max}, ONLY_MAX
        yield swapped, ONLY_MAX
    yield {**swapped, 0: right[first]}, _NO_FLIP
    yield swapped, "MAX and MIN are swapped: MAX takes the highest value."
    yield {0: min if first is MAX else max}, "MAX and MIN are swapped at the root."
    yield {MAX: min}, "MAX takes the lowest value, as MIN would; it must take the highest."
    yield {MIN: max}, f"MIN takes the highest value, as MAX would. {_TAKE_TURNS}"
    yield {MAX: right[MIN], 0: max}, f"Below MIN, the turn never goes back to MAX. {_TAKE_TURNS}"
    yield {MIN: max, 1: right[MIN]}, f"Below MAX, the turn never goes back to MIN. {_TAKE_TURNS}"
    yield {MAX: min, 0: right[first]}, "Below the root, MAX takes the lowest value, as MIN would."
    for turn in averaged:
        what = "a chance node" if turn is CHANCE else "MIN's moves"
        yield {turn: sum}, f"It sums over {what} where it should average."
        yield {turn: min}, f"It takes the lowest value over {what}, where it should average."
        yield {turn: max}, f"It takes the highest value over {what}, where it should average."
        yield {turn: lambda v: sum(v) // len(v)}, "It rounds the average down: use / and not //."
    yield {CHANCE: fmean}, "Chance is averaged without its odds: use state.probability(move)."
    twice = "It weighs by the probabilities and then divides as well; they already sum to 1."
    yield {CHANCE: _weighted_and_divided}, twice
    yield {MAX: fmean}, "It averages MAX's moves too; MAX takes the highest value."
    yield {MIN: fmean}, "It averages MIN's moves; here MIN takes the lowest value."
    for rules, where in _places(lambda turn: lambda values: values[-1], first):
        yield rules, f"It returns the last child's value{where}, forgetting the ones before."
    way_out = "start it at -inf for MAX" + ("." if MIN in averaged else " and at inf for MIN.")
    returned = [visit.returned for visit in trial.root.walk() if visit.moves]
    for start in dict.fromkeys([0, trial.value, *returned]):
        if start is not None and abs(start) < inf:
            why = ", which Connect 4's scores go beyond" * (100 <= abs(start) < 10**7)
            for rules, where in _places(partial(_starting_at, start, right), first):
                if not any(turn in averaged for turn in rules):
                    yield rules, f"The best value starts at {number(start)}{where}{why}; {way_out}"
            both: Rules = {
                MAX: _starting_at(-abs(start), right, MAX),
                MIN: _starting_at(abs(start), right, MIN),
            }
            yield both, f"The best value starts at {number(start)}{why}; {way_out}"


_NO_FLIP = (
    "The root does not flip the flag: after its move it is the other player's turn, but the same "
    "player moves again."
)
_TAKE_TURNS = "Each call must hand the turn over: flip the flag, or test state.turn at every node."


def _places(rule: Callable[[Turn], Rule], first: Turn) -> Iterator[tuple[Rules, str]]:
    yield {MAX: rule(MAX), MIN: rule(MIN)}, ""
    for turn in (MAX, MIN, CHANCE):
        yield {turn: rule(turn)}, f" at {turn} nodes"
    yield {0: rule(first)}, " at the root"


def _starting_at(start: float, right: Rules, turn: Turn) -> Rule:
    return lambda values: right[turn]([start, *values])


def _weighted(shares: Sequence[float]) -> float:
    """This rule and the next are given each value times its probability."""
    return sum(shares)


def _weighted_and_divided(shares: Sequence[float]) -> float:
    return fmean(shares)


def _predicts(rules: Rules, trial: Trial) -> bool:
    """A root that only picks a move may follow the right rule above a helper that does not."""

    def value(state: Any, depth: int, level: int, rules: Rules) -> float:
        if state.is_over() or (depth == 0 and state.turn != CHANCE):
            return state.utility() if state.is_over() else state.estimate()  # type: ignore[no-any-return]
        rule, below = rules.get(level, rules[state.turn]), depth - (state.turn != CHANCE)
        weighs = rule in (_weighted, _weighted_and_divided)
        return rule(
            [
                value(state.play(m), below, level + 1, rules)
                * (state.probability(m) if weighs else 1)
                for m in state.moves()
            ]
        )

    if trial.fault not in (None, "value", "move", "cut"):
        return False
    tree, depth = trial.case.tree, -1 if trial.depth is None else trial.depth
    predicted, same = value(tree, depth, 0, rules), trial.examiner.same
    if trial.examiner.student.value_at is not None:
        return same(predicted, trial.value)
    worths = {move: value(tree.play(move), depth - 1, 1, rules) for move in tree.moves()}
    if not trial.is_legal(move := trial.answer.move):
        hopeless = -inf if tree.turn == MAX else inf  # no move beat the value that it starts at
        return agree(predicted, rules.get(0, rules[tree.turn])([hopeless]))
    best = (max if tree.turn == MAX else min)(worths.values())
    picked = agree(worths[move], predicted) or (0 not in rules and agree(worths[move], best))
    return picked and (trial.value is None or same(abs(worths[move]), abs(trial.value)))
