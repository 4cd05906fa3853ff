"""Both engines against alpha-beta and against brute force."""

from functools import cache
from random import Random

import oracles
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from c4lib import (
    MAX,
    Connect4,
    alphabeta,
    board_score,
    centre_first,
    fast_search,
    solve,
    tuned_heuristic,
)
from c4lib.engine.choose import engine_for
from c4lib.engine.review import losing_move
from c4lib.engine.watch import Watch

RULES = ("first-four", "most-fours")
# 8x7 uses every one of the 64 bits, and 9x7 needs more.
SIZES = [(7, 6), (8, 7), (9, 6), (7, 8), (12, 4), (4, 12), (5, 5), (6, 5), (12, 1), (1, 6), (9, 7)]

pytestmark = pytest.mark.filterwarnings("ignore:.*the same answers, but slow")


@cache
def truth(state):
    """The perfect score by plain minimax, counting discs as the usual solvers do."""
    if not state.is_over():
        return (max if state.turn is MAX else min)(truth(state.play(m)) for m in state.moves())
    if state.rules == "most-fours":
        return state.utility()
    winner = 1 if state.utility() > 0 else 2
    owned = (state.width * state.height + 2 - winner) // 2
    return state.utility() * (owned + 1 - sum(row.count(winner) for row in state.rows()))


def endgame(left, seed, **options):
    """A random position that nobody has won, with at most `left` empty cells."""
    random = Random(seed)
    while True:
        state = Connect4(**options)
        for _ in range(state.width * state.height - left):
            children = [c for c in map(state.play, state.moves()) if not c.is_over()]
            if not children:
                break
            state = random.choice(children)
        else:
            return state


def assert_perfect(state):
    result = solve(state)
    assert result.value == truth(state), repr(state)
    assert result.move == next(
        m for m in centre_first(state) if truth(state.play(m)) == truth(state)
    )
    assert 0 < result.leaves <= result.nodes


@settings(max_examples=100, suppress_health_check=list(HealthCheck))
@given(
    oracles.positions(st.sampled_from(SIZES)),
    st.integers(0, 5),
    st.sampled_from([board_score, tuned_heuristic]),
)
def test_fast_search_gives_alphabetas_value_and_move(engine, state, depth, evaluate):
    plain = alphabeta(state, depth, evaluate=evaluate, order=centre_first)
    fast = fast_search(state, depth, evaluate=evaluate)
    assert (fast.value, fast.move, fast.depth) == (plain.value, plain.move, depth)
    assert type(fast.value) is int


def test_fast_search_gives_the_courses_table(engine):
    results = [fast_search(Connect4(), depth, evaluate=board_score) for depth in range(1, 11)]
    assert [r.value for r in results] == [7, -3, 14, -5, 43, -6, 70, -10, 1034, -7]
    assert [r.move for r in results] == [4, 4, 3, 4, 4, 3, 4, 4, 4, 3]


@pytest.mark.parametrize("rules", RULES)
def test_without_a_depth_fast_search_reads_to_the_end(engine, rules):
    for seed in range(10):
        state = endgame(9, seed, rules=rules)
        result = fast_search(state)
        assert result.value == alphabeta(state, evaluate=tuned_heuristic).value
        assert result.value == alphabeta(state, result.depth, evaluate=tuned_heuristic).value


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("width, height", SIZES)
def test_solve_agrees_with_brute_force_on_endgames(engine, rules, width, height):
    for seed in range(20):
        left = 1 + seed % (8 if height == 1 else 9)
        assert_perfect(endgame(left, seed, rules=rules, width=width, height=height))


@pytest.mark.parametrize("rules", RULES)
def test_solve_agrees_with_brute_force_on_a_small_board(engine, rules):
    for moves in ("22", "221", "2233", "23321"):
        assert_perfect(Connect4(moves, rules=rules, width=4, height=4))


def test_scores_are_the_usual_ones_on_the_usual_board(engine):
    assert solve(Connect4("4455", rules="first-four")).value == 22 - 4
    assert solve(Connect4("14455", rules="first-four").play(6)).value == -(22 - 4)
    finished = solve(Connect4("4455667", rules="first-four"))
    assert (finished.value, finished.move) == (22 - 4, None)


@pytest.mark.parametrize("rules", RULES)
def test_the_engines_agree_beyond_the_reach_of_brute_force(rules, no_numba):
    pytest.importorskip("numba")
    states = [
        endgame((18 if rules == "first-four" else 11) + seed % 2, seed, rules=rules)
        for seed in range(12)
    ]
    states += [Connect4(moves, rules=rules, width=5, height=4) for moves in ("152433", "33342")]
    compiled = [(r.value, r.move) for r in map(solve, states)]
    no_numba()
    assert [(r.value, r.move) for r in map(solve, states)] == compiled


@pytest.mark.parametrize("width, height, score", [(6, 4, -1), (5, 5, 0), (6, 5, 0), (8, 4, -1)])
def test_small_boards_have_their_published_results(width, height, score):
    """From the table in the README of github.com/ChristopheSteininger/c4."""
    pytest.importorskip("numba")
    assert solve(Connect4(rules="first-four", width=width, height=height)).value == score


@pytest.mark.parametrize("rules", RULES)
def test_a_sprint_counts_just_as_a_full_search_does(rules):
    """So nothing is left in its table by the positions before, even by those too hard for it."""
    pytest.importorskip("numba")
    states = [
        endgame(4 + seed % (30 if rules == "first-four" else 16), seed, rules=rules)
        for seed in range(40)
    ]
    full = [engine_for(state, Watch(None, int, ""), "solver").solve() for state in states]
    assert list(map(solve, states)) == full
    assert min(r.nodes for r in full) < 100 and max(r.nodes for r in full) > 5000


def test_pauses_and_a_growing_table_change_no_answer(monkeypatch):
    pytest.importorskip("numba")
    from c4lib.engine import compiled
    from c4lib.engine.kernels import table

    def answers():
        boards = [Connect4(rules=rules, width=6, height=4) for rules in RULES]
        results = [*map(solve, boards), fast_search(Connect4("12"), 9)]
        return [(result.value, result.move) for result in results]

    def grow_at_once(job):
        nodes, job["nodes"] = job["nodes"], 1 << 40
        table.grow(job)
        job["nodes"] = nodes
        sizes.add(job["table_bits"])

    usual, sizes = answers(), set()
    monkeypatch.setattr(compiled, "SLICE", 500)
    monkeypatch.setattr(compiled, "grow", grow_at_once)
    assert answers() == usual
    assert 16 << max(sizes) == 64 * 2**20


@pytest.mark.parametrize("rules", RULES)
def test_the_losing_move_is_the_last_one_that_threw_away_a_draw_or_a_win(engine, rules):
    blamed = 0
    for seed in range(25):
        random, line = Random(seed), [Connect4(rules=rules, width=4, height=4)]
        while not line[-1].is_over():
            line.append(line[-1].play(random.choice(line[-1].moves())))
        review, winner = losing_move(line[-1], seconds=600), line[-1].utility()
        if not winner:
            assert (review.number, review.message) == (None, "A draw: nobody lost.")
            continue
        last_hope = next(n for n in reversed(range(len(line))) if truth(line[n]) * winner <= 0)
        assert review.number == last_hope + 1
        assert truth(line[last_hope].play(review.better)) * winner <= 0
        assert f"at move {review.number}," in review.message
        blamed += 1
    assert blamed >= 5


def test_a_review_says_when_it_can_blame_no_move(engine):
    won = Connect4("4455667", rules="first-four")
    for state, words in [
        (won, "There was no time to solve the game before that"),
        (Connect4("4455667", rules="first-four", slip=0.2), "luck"),
        (Connect4.parse(str(won), rules="first-four"), "picture"),
    ]:
        review = losing_move(state, seconds=0)
        assert review.number is None
        assert words in review.message
    with pytest.raises(ValueError, match="not over"):
        losing_move(Connect4("44"), seconds=1)
