from fractions import Fraction
from math import inf

import oracles
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from c4lib import (
    GameTree,
    LimitError,
    Slider,
    alphabeta,
    expectimax,
    expectiminimax,
    minimax,
    negamax,
    star1,
    table_search,
    trace,
)
from c4lib.exams.cases import Cases, cases

BOOK = "[[3, 12, 8], [x, 4, 6], [14, 5, 2]]"


def rows(answer):
    return [list(row) for row in answer.table.rows]


def test_the_textbooks_tree():
    answer = cases(alphabeta, BOOK)
    assert rows(answer) == [
        ["x ≤ 3", "3", "B", "the 2nd child of C, the 3rd child of C"],
        ["3 < x ≤ 4", "x", "C", "none"],
        ["x > 4", "4", "C", "none"],
    ]
    assert (answer.at(2.5).move, answer.at(2.5).pruned) == (0, [(1, 1), (1, 2)])
    assert answer.at(3.5).value == 3.5 and answer.where(lambda case: case.move == 1) == "x > 3"
    assert repr(answer[1]) == "<Case 3 < x ≤ 4: value x, move 1, pruned []>"
    assert cases(alphabeta, BOOK, prune_on_equal=False)[1].range.words() == "x = 3"
    assert ">x</text>" in answer._repr_html_() and "3 &lt; x ≤ 4" in answer._repr_html_()
    assert answer.samples == [2, 3, 3.5, 4, 5] and Slider("x", answer.samples, answer.trace)


def test_borders_under_chance_are_exact():
    answer = cases(expectiminimax, "max(chance(0.3: x, 0.7: 1), 2)")
    assert [row[:2] for row in rows(answer)] == [["x < 13/3", "2"], ["x ≥ 13/3", "0.3x + 0.7"]]
    assert answer[0].range.high == Fraction(13, 3) and answer.at(13 / 3).move == 0


@settings(max_examples=60)
@given(
    st.data(),
    st.sampled_from([minimax, alphabeta, negamax, expectimax, expectiminimax, star1]),
)
def test_every_x_behaves_as_its_case_says(data, search):
    chance = search in (expectimax, expectiminimax, star1)
    scores = st.sampled_from([-2, -1, 0, 1, 2, *[-inf, inf] * (not chance)])
    tree = data.draw(oracles.trees(scores, chance=chance, height=3))
    leaves = [path for path in oracles.paths(tree) if tree.at(path).is_over()]
    path = data.draw(st.sampled_from(leaves))
    options = {"bounds": (-3, 3)} if search is star1 else {}
    answer = Cases(search, tree, path, "x", **options)
    borders = [case.range.high for case in answer[:-1]]
    near = [border + Fraction(step, 1000) for border in borders for step in (-1, 1)]
    for x in {*answer.samples, *near, *range(-3, 4)}:
        if options and abs(x) > 3:
            continue
        filled, case = tree.with_leaf(path, x), answer.at(x)
        worth = oracles.worth(filled, random_min=search is expectimax)
        assert case.value == pytest.approx(float(worth), abs=1e-9)
        t = trace(search, filled, **options)
        assert (case.move, case.pruned) == (t.result.move, t.pruned)
    assert len({tuple(row) for row in rows(answer)}) == len(answer)


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: cases(BOOK, alphabeta), "search first"),
        (lambda: cases(table_search, BOOK), "use minimax"),
        (lambda: cases(alphabeta, "max(chance(x, 1), 2)"), "chance"),
        (lambda: cases(star1, BOOK, bounds=(0, 5)), "outside bounds"),
        (lambda: cases(star1, BOOK, bounds=(0, 20)).at(21), "0 ≤ x ≤ 20"),
        (lambda: cases(alphabeta, BOOK).at("many"), "finite number"),
    ],
)
def test_bad_requests_for_cases(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_large_tree_is_refused():
    with pytest.raises(LimitError, match="500 nodes"):
        Cases(alphabeta, GameTree.from_leaves(range(512)), (0,) * 9, "x")
