"""Each search against brute force, on ragged trees with ties and on games that transpose."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import permutations, product
from math import inf
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import move_worths, needed_leaves, paths, positions, trees, worth

from c4lib import (
    CHANCE,
    MAX,
    MIN,
    Chance,
    GameTree,
    Max,
    Min,
    alphabeta,
    board_score,
    expectimax,
    expectiminimax,
    heuristic,
    iterative_deepening,
    minimax,
    star1,
    table_search,
)
from c4lib.search.negamax import negamax

DEPTHS = st.none() | st.integers(0, 4)
ORDERS = st.sampled_from([None, lambda state: state.moves()[::-1]])
PLAIN = (
    minimax,
    partial(minimax, memo=True),
    alphabeta,
    partial(alphabeta, prune_on_equal=False),
    negamax,
    table_search,
    expectiminimax,
)


def best_moves(state, depth=None, evaluate=None, order=None, slack=0, **options):
    """The moves worth as much as the state, in the order tried; [None] where nobody chooses."""
    if depth == 0 or state.is_over() or state.turn is CHANCE:
        return [None]
    worths = move_worths(state, depth, evaluate, **options)
    best = (max if state.turn is MAX else min)(worths.values())
    moves = order(state) if order else state.moves()
    return [move for move in moves if worths[move] == best or abs(worths[move] - best) <= slack]


def check_without_chance(state, depth, evaluate=None, order=None):
    value, moves = worth(state, depth, evaluate), best_moves(state, depth, evaluate, order)
    for search in PLAIN:
        result = search(state, depth, evaluate=evaluate, order=order)
        assert (result.value, result.move, result.depth) == (value, moves[0], depth), search
    deepened = iterative_deepening(state, depth, evaluate=evaluate, order=order)
    assert deepened.value == value and deepened.move in moves


@settings(max_examples=80)
@given(trees(st.integers(-3, 3) | st.sampled_from([-inf, inf]), any_turns=True), DEPTHS, ORDERS)
def test_trees_without_chance(tree, depth, order):
    check_without_chance(tree, depth, order=order)


@settings(max_examples=40)
@given(positions(st.sampled_from([(4, 4), (5, 4)])), st.sampled_from([board_score, heuristic]))
def test_connect_four(state, evaluate):
    check_without_chance(state, 4, evaluate)


@dataclass(frozen=True)
class Maze:
    """A random game of few positions, each reached by many routes of different lengths."""

    seed: int
    room: int = 0
    turn: object = MAX

    def moves(self):
        return Random(self.seed + self.room).sample([1, 2, 3], 2 + self.room % 2)

    def play(self, move):
        return Maze(self.seed, self.room + move, MIN if self.turn is MAX else MAX)

    def is_over(self):
        return self.room > 7

    def utility(self):
        return Random(self.seed * 99 + self.room * 2 + (self.turn is MAX)).randint(-5, 5)

    estimate = utility


@pytest.mark.parametrize("depth", [3, 4, 5, None])
def test_games_full_of_transpositions(depth):
    for seed in range(60):
        check_without_chance(Maze(seed), depth)


@settings(max_examples=50)
@given(trees(any_turns=True), st.booleans())
def test_alpha_beta_reads_just_the_leaves_it_needs(tree, prune_on_equal):
    events = []
    alphabeta(tree, hook=events.append, prune_on_equal=prune_on_equal)
    assert [e.path for e in events if e.kind == "leaf"] == needed_leaves(tree, prune_on_equal)


@pytest.mark.parametrize(("b", "d"), [(2, 5), (3, 4), (4, 3)])
def test_the_best_case_of_knuth_and_moore(b, d):
    tree = GameTree.from_leaves([0] * b**d, b)
    assert alphabeta(tree).leaves == b ** ((d + 1) // 2) + b ** (d // 2) - 1


@settings(max_examples=80)
@given(trees(chance=True, any_turns=True), DEPTHS, ORDERS)
def test_trees_with_chance(tree, depth, order):
    value, moves = worth(tree, depth), best_moves(tree, depth, order=order, slack=1e-12)
    full = expectiminimax(tree, depth, order=order)
    assert full.nodes == len(list(paths(tree, depth)))
    for search in (
        expectiminimax,
        partial(expectiminimax, memo=True),
        partial(star1, bounds=(-3, 3)),
    ):
        result = search(tree, depth, order=order)
        assert result.value == pytest.approx(value, abs=1e-12)
        assert result.move in moves and result.nodes <= full.nodes
        assert (result.value, result.move) == (full.value, full.move)


@settings(max_examples=50)
@given(trees(chance=True, any_turns=True), DEPTHS, st.booleans())
def test_expectimax(tree, depth, memo):
    result = expectimax(tree, depth, memo=memo)
    assert result.value == pytest.approx(worth(tree, depth, random_min=True), abs=1e-12)
    moves = best_moves(tree, depth, slack=1e-12, random_min=True) if tree.turn is MAX else [None]
    assert result.move in moves


@settings(max_examples=50)
@given(trees(st.floats(-1e6, 1e6) | st.sampled_from([0.1, 0.2, 0.3, 1e6, -1e6]), chance=True))
def test_star1_with_awkward_floats(tree):
    result = star1(tree, bounds=(-1e6, 1e6))
    assert result.value == pytest.approx(worth(tree), abs=1e-6)
    assert result.move in best_moves(tree, slack=1e-6)


@settings(max_examples=50)
@given(trees())
def test_star1_without_chance_is_alpha_beta(tree):
    assert star1(tree, bounds=(-4, 4)) == alphabeta(tree)


def test_star1_stops_at_a_leaf_that_nothing_can_beat():
    assert star1(GameTree("max(1, 0.3, 0.5)"), bounds=(0, 1)).leaves == 1
    assert star1(GameTree("min(0.3, 0, 0.5)"), bounds=(0, 1)).leaves == 2


@settings(max_examples=50)
@given(trees(any_turns=True), DEPTHS)
def test_negamax_is_alpha_beta_step_for_step(tree, depth):
    ours, theirs = [], []
    assert negamax(tree, depth, hook=ours.append) == alphabeta(tree, depth, hook=theirs.append)
    assert ours == theirs


def test_star1_prunes_as_far_as_its_bounds_allow():
    tree = GameTree(Max(6, Chance(0, 1, 9, 9)))
    assert [star1(tree, bounds=(0, high)).leaves for high in (9, 11, 14, 15)] == [3, 3, 4, 5]
    assert star1(GameTree(Max(7, Chance(0, 1, 9, 9))), bounds=(0, 9)).leaves == 2
    assert star1(GameTree(Min(-7, Chance(0, -1, -9, -9))), bounds=(-9, 0)).leaves == 2


def test_star1_with_loose_bounds_keeps_its_digits():
    tree = GameTree(Max(0.25, Chance((0.3, Min(1, 0.2)), (0.7, Min(0.3, 2)))))
    for size in (10, 1e9, 1e18):
        assert star1(tree, bounds=(-size, size)).value == 0.27


def test_rounding_noise_breaks_no_tie():
    tree = GameTree(Max(0, Chance((0.1, 3), (0.3, -1), (0.6, 0)), Chance(0.1, 0.2, -0.3)))
    for result in (expectiminimax(tree), expectimax(tree), star1(tree, bounds=(-1, 3))):
        assert (result.value, result.move) == (0, 0)


def test_thirds_break_no_tie():
    equals = [Chance(2, 0, 0), Chance((2 / 3, 2), (1 / 3, -2)), Chance(Chance(1, 0, 0), 1), 2 / 3]
    for one, other in permutations(equals, 2):
        tree = GameTree(Max(one, other))
        for result in (expectiminimax(tree), star1(tree, bounds=(-2, 2))):
            assert (result.value, result.move) == (2 / 3, 0)


def test_fractions_stay_exact():
    tree = GameTree("[0, chance(1/3: 1, 2/3: min(1/7, 5))]")
    assert expectiminimax(tree).value == star1(tree, bounds=(0, 5)).value == Fraction(3, 7)


def test_an_outcome_that_cannot_happen_counts_for_nothing():
    assert expectiminimax(GameTree(Chance((0, inf), (1, 4)))).value == 4


def test_star1_cuts_an_exact_tie_as_it_would_with_fractions():
    for tenths, leaf, other in product(range(1, 10), range(1, 10), (0, 5)):
        cuts = []
        for kind in Fraction, float:
            p, q = kind(Fraction(tenths, 10)), kind(Fraction(10 - tenths, 10))
            tie = kind(Fraction(tenths * leaf + (10 - tenths) * 10, 10))
            tree = GameTree(Max(tie, Chance((p, Min(leaf, 9)), (q, other))))
            cuts.append(star1(tree, bounds=(0, 10)).leaves)
        assert cuts == [2, 2]
