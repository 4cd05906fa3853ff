from fractions import Fraction
from functools import partial
from itertools import count
from math import inf

import pytest
from awkward import SAFE_RISKY, TEXTBOOK, WITH_INFINITY, trees
from hypothesis import given, settings
from hypothesis import strategies as st

import c4lib
from c4lib import Connect4, GameTree, LimitError, Max, Min, alphabeta, board_score, minimax, trace
from c4lib.search.events import Prune
from c4lib.tracing import trace as recording
from c4lib.tracing.words import letters, number, odds, ordinal


def cuts(t):
    return [t.explain(step) for step in t.steps if isinstance(t.events[step], Prune)]


def test_safe_risky():
    t = trace(alphabeta, SAFE_RISKY)
    assert t.result == alphabeta(SAFE_RISKY)
    assert t.evaluated == [("Safe", 0), ("Safe", 1), ("Risky", 0)]
    assert t.pruned == [("Risky", 1)]
    assert "Risky MIN ≤ 0 [α=4, β=0] cut, β ≤ α: 0 ≤ 4" in t.to_text()
    assert repr(t) == "<Trace of alphabeta: value 4, MAX chooses Safe; 3 of 4 leaves read>"
    assert cuts(t) == [
        "Cut: Risky is worth at most 0, and MAX can already get 4 at the root by choosing Safe, "
        "so Risky skips its last move (β = 0 ≤ α = 4)."
    ]


def test_a_deep_cutoff_names_the_far_ancestor():
    (cut,) = cuts(trace(alphabeta, GameTree([10, [20, [1, [4, 2]]]])))
    assert "D is worth at most 4, and MAX can already get 10 at A" in cut


def test_a_cut_at_max_names_min():
    (cut,) = cuts(trace(alphabeta, GameTree([[[3, 5], [6, 9]]])))
    assert "D is worth at least 6, and MIN can already hold MAX to 5 at B by choosing C" in cut


def test_a_last_move_that_closes_the_window_is_no_cut():
    t = trace(alphabeta, TEXTBOOK)
    assert t.pruned == [(1, 1), (1, 2)]
    assert "no move is left to skip" in t.explain(-4)


def test_the_lit_line_follows_the_convention():
    def lit_at_the_cut(**convention):
        t = trace(alphabeta, SAFE_RISKY, **convention)
        step = next(step for step in t.steps if isinstance(t.events[step], Prune))
        return [t.listing[line].strip() for line in t.lines_at(step - 1) + t.lines_at(step)]

    best = "if MIN: best = min(best, score)"
    assert lit_at_the_cut() == [best, "β = min(β, best)", "if β ≤ α: break"]
    assert lit_at_the_cut(update="after", prune_on_equal=False) == [best, "if best < α: break"]


@settings(max_examples=50)
@given(
    st.tuples(trees(names=True) | trees(WITH_INFINITY), st.just((alphabeta, c4lib.table_search)))
    | st.tuples(
        trees(),
        st.just(
            (
                partial(minimax, memo=True),
                partial(c4lib.iterative_deepening, evaluate=lambda s: s.size),
            )
        ),
    )
    | st.tuples(
        trees(chance=True),
        st.just((c4lib.expectimax, c4lib.expectiminimax, partial(c4lib.star1, bounds=(0, 3)))),
    )
)
def test_every_step_of_every_search_has_a_sentence_and_a_line(case):
    tree, searches = case
    for t in (trace(search, tree) for search in searches):
        for step in t.steps:
            assert t.lines_at(step)
            assert t.explain(step).endswith(".")
            assert not any(word in t.explain(step) for word in ("None", "unknown", "nan"))


def test_deepening_starts_each_round_afresh():
    tree = GameTree(Max(Min(1, 2, estimate=0), Min(5, 6, estimate=9)))
    t = trace(c4lib.iterative_deepening, tree)
    (second,) = [step for step in t.steps if t.explain(step).startswith("Round 2")]
    assert t.to_networkx(second - 1).nodes[(1,)]["value"] == 9
    assert t.to_networkx(second).nodes[(1,)]["status"] == "waiting"
    assert t.explain(second) == "Round 2 looks one move deeper, and tries C first."
    assert t.to_networkx().nodes[()]["value"] == 5


def test_a_round_that_ran_out_of_time_has_no_steps(monkeypatch):
    monkeypatch.setattr("c4lib.search.deadline.perf_counter", count().__next__)
    t = trace(c4lib.iterative_deepening, Connect4(), seconds=4, evaluate=board_score)
    assert len(t.steps) < len(t.events)
    assert t.to_networkx().nodes[()]["value"] == t.result.value == 7


def test_a_hook_of_ones_own_still_gets_the_events():
    seen = []
    assert list(trace(alphabeta, TEXTBOOK, hook=seen.append).events) == seen


def test_a_long_outline_folds_and_accounts_for_every_node():
    t = trace(minimax, Connect4(), 4, evaluate=board_score)
    lines = t.to_text(max_lines=10).splitlines()
    assert len(lines) == 9 and all(line.endswith("+399 nodes") for line in lines[2:])


def test_a_trace_too_long_to_keep_is_refused(monkeypatch):
    monkeypatch.setattr(recording, "MAX_EVENTS", 1000)
    with pytest.raises(LimitError, match="smaller depth"):
        trace(minimax, Connect4(), 12, evaluate=board_score)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: trace(TEXTBOOK, alphabeta), "search first"),
        (lambda: trace(alphabeta, [[1, 2]]), "GameTree"),
        (lambda: trace(alphabeta, TEXTBOOK, memo=True), "its options are evaluate="),
        (lambda: trace(c4lib.star1, TEXTBOOK), "bounds"),
        (lambda: trace(minimax, TEXTBOOK, update="after"), "belong to alphabeta"),
        (lambda: trace(alphabeta, TEXTBOOK, update="later"), '"before" or "after"'),
        (lambda: trace(alphabeta, TEXTBOOK, returns="bound", prune_on_equal=False), "other leaves"),
        (lambda: trace(alphabeta, TEXTBOOK).explain(99), "steps 0 to 25"),
        (lambda: trace(c4lib.fast_search, Connect4(), 3), "trace.alphabeta"),
    ],
)
def test_bad_requests_name_the_way_out(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (3.0, "3"), (-2.2256, "−2.2256"), (23 / 3, "7.667"), (0.1 + 0.2, "0.3"), (-inf, "−∞"),
        (1034, "1,034"), (1234567.5, "1,234,567.5"), (Fraction(-1, 3), "−1/3"), (1e-7, "1e−07"),
        (-0.0, "0"), (1e30, "1e+30"),
    ],
)  # fmt: skip
def test_numbers(value, text):
    assert number(value) == text


def test_small_words():
    assert number(-c4lib.WIN - 3, wins=True) == "−WIN−3"
    assert [odds(p) for p in (1 / 3, 0.25, 0.2, 0.123, 1)] == ["1/3", "0.25", "0.2", "0.123", "1"]
    assert [letters(i) for i in (0, 25, 26, 702)] == ["A", "Z", "AA", "AAA"]
    assert [ordinal(n) for n in (1, 2, 3, 11, 22)] == ["1st", "2nd", "3rd", "11th", "22nd"]
