"""Puzzles and grades, against brute force."""

import oracles
import pytest

from c4lib import Connect4, alphabeta, board_score, tuned_heuristic
from c4lib.experiments.grading import Solved, grade, puzzles, solve_columns
from c4lib.games.heuristic import final_score


def solver(state):
    return alphabeta(state, evaluate=final_score)


@pytest.fixture(scope="module", params=["first-four", "most-fours"])
def exam(request):
    return puzzles(12, 7, solver, rules=request.param)


def test_puzzles_differ_and_each_has_a_move_that_changes_the_result(exam):
    assert len({puzzle.state for puzzle in exam}) == 12
    for puzzle in exam:
        assert sum(row.count(0) for row in puzzle.state.rows()) == 7
        assert puzzle.scores == oracles.move_worths(puzzle.state, evaluate=final_score)
        assert len({(score > 0) - (score < 0) for score in puzzle.scores.values()}) > 1


def test_the_seed_fixes_the_puzzles():
    assert puzzles(3, 6, solver) == puzzles(3, 6, solver) != puzzles(3, 6, solver, seed=1)


def test_good_moves_are_the_movers_best_or_keep_the_result():
    scores = {1: 2, 2: 5, 3: 0, 4: -1, 5: -3}
    for_max, for_min = Solved(Connect4(), scores), Solved(Connect4("4"), scores)
    assert (for_max.good_moves(), for_max.good_moves(exact=False)) == ([2], [1, 2])
    assert (for_min.good_moves(), for_min.good_moves(exact=False)) == ([5], [4, 5])
    assert ">+5<" in for_max._repr_svg_() and ">−3<" in for_max._repr_svg_()


def test_a_search_to_the_end_is_perfect_and_one_that_tries_to_lose_is_not(exam):
    truth = {puzzle.state.play(m): s for puzzle in exam for m, s in puzzle.scores.items()}
    assert grade(exam, {"tuned": tuned_heuristic}, [7]).share("tuned", 7) == 1
    worst = grade(exam, {"worst": lambda state: -truth[state]}, [1])
    assert worst.share("worst", 1) == worst.share("worst", 1, exact=False) == 0
    assert [puzzle for puzzle, _ in worst.mistakes("worst", 1)] == exam
    assert 0 < worst.by_luck() <= worst.by_luck(exact=False) < 1


def test_the_plot_and_the_table_show_the_shares(exam):
    grades = grade(exam, {"board": board_score}, range(1, 4))
    shares = [grades.share("board", depth) for depth in (1, 2, 3)]
    assert list(grades.plot().axes[0].lines[0].get_ydata()) == shares
    assert repr(grades).splitlines()[1].split() == ["board", *(f"{s:.0%}" for s in shares)]


def test_no_depth_mends_a_wrong_score_for_a_finished_game():
    assert grade(puzzles(40, 8, solver), {"board": board_score}, [8]).share("board", 8) < 1


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: puzzles(0, 8, solver), "count=0"),
        (lambda: puzzles(5, 1, solver), "cells_left=1"),
        (lambda: solve_columns(Connect4("1", width=1, height=1), solver), "game is over"),
        (lambda: grade(puzzles(1, 6, solver), board_score, [1]), "named heuristics"),
        (lambda: grade(puzzles(1, 6, solver), {"a": board_score}, 4), "range"),
        (lambda: grade(puzzles(1, 6, solver), {"a": board_score}, [1]).share("b", 1), "choose"),
    ],
)
def test_bad_requests_are_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()
