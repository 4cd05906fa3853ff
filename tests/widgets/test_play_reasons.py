"""What Play says about a search must be true."""

import random
from dataclasses import replace
from functools import partial
from math import inf

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from c4lib import (
    WIN,
    Connect4,
    Weights,
    alphabeta,
    board_score,
    centre_first,
    expectiminimax,
    fast_search,
    heuristic,
    iterative_deepening,
    minimax,
    negamax,
    star1,
    table_search,
    tuned_heuristic,
)
from c4lib.games.heuristic import final_score
from c4lib.search.events import Leaf, MemoHit, Return
from c4lib.widgets.playing import recording
from c4lib.widgets.playing.background import Job
from c4lib.widgets.playing.explain import expected, explained, score_of, terms_of
from c4lib.widgets.playing.reasons import Proved
from c4lib.widgets.playing.recording import trace_of
from c4lib.widgets.playing.settings import Limit, Settings
from c4lib.widgets.playing.thinking import Thinking

OURS = [tuned_heuristic, heuristic, board_score, partial(heuristic, weights=Weights(two=3))]


@st.composite
def positions(draw, slip=0):
    state = Connect4(rules=draw(st.sampled_from(["most-fours", "first-four"])))
    for _ in range(draw(st.integers(0, 41))):
        after = state.play(draw(st.sampled_from(state.moves())))
        state = state if after.is_over() else after
    return Connect4(state.history, rules=state.rules, slip=slip)


def think(state, search=alphabeta, depth=3, evaluate=board_score):
    chosen = Settings(
        ("human", "computer"), state.rules, state.slip, search, Limit(depth), evaluate
    )
    thinking = Thinking(state, chosen, Job(), lambda share, text: None)
    thinking.run()
    assert not thinking.fault
    return thinking.latest


def ruled(evaluate):
    return lambda state: final_score(state) if state.is_over() else evaluate(state)


def read(text):
    """The number in a score such as "≤ −1.2k"."""
    for unit, power in (("k", "e3"), ("M", "e6"), ("bn", "e9"), ("−", "-"), ("∞", "inf")):
        text = text.replace(unit, power)
    return float(text.lstrip("≤≥≈ "))


def says_truly(text, worth, best=None):
    if text == "no better":
        return abs(best) > WIN and worth / best <= 1
    if text.endswith("wins"):
        return worth > WIN if text == "Red wins" else worth < -WIN
    shown = read(text)
    claims = {
        "≤": worth <= shown,
        "≥": worth >= shown,
        "≈": shown == pytest.approx(worth, rel=0.006),
    }
    return claims.get(text[0], shown == worth)


@settings(max_examples=80)
@given(
    positions(),
    st.sampled_from([minimax, alphabeta, negamax, table_search, iterative_deepening, fast_search]),
    st.integers(1, 4),
    st.sampled_from(OURS),
)
def test_every_score_over_a_column_holds_against_minimax(state, search, depth, evaluate):
    reasons = think(state, search, depth, evaluate)
    assert set(reasons.columns) == set(state.moves())
    for column, (lower, upper, _) in reasons.columns.items():
        worth = minimax(state.play(column), depth - 1, evaluate=ruled(evaluate)).value
        assert lower <= worth <= upper
        assert says_truly(score_of(reasons, column)["text"], worth, reasons.value)
        assert lower == upper or (column != reasons.move and search is not minimax)


@settings(max_examples=50)
@given(positions(), st.sampled_from([minimax, alphabeta, fast_search]), st.sampled_from(OURS))
def test_the_line_is_best_play_and_its_terms_add_up_to_the_score(state, search, evaluate):
    reasons = think(state, search, 4, evaluate)
    for played, move in enumerate(reasons.line):
        assert (
            move == alphabeta(state, 4 - played, evaluate=ruled(evaluate), order=centre_first).move
        )
        state = state.play(move)
    assert expected(reasons)[1] == state and ruled(evaluate)(state) == reasons.value
    assume(not state.is_over())
    assert len(reasons.line) == 4
    assert sum(term.score for term in terms_of(evaluate, state)) == reasons.value


@settings(max_examples=20)
@given(
    st.sampled_from([0.2, 0.5]).flatmap(positions),
    st.sampled_from([expectiminimax, partial(star1, bounds=(-2e9, 2e9))]),
)
def test_scores_with_a_slip_are_expectations(state, search):
    reasons = think(state, search, 2)
    for column, (lower, upper, _) in reasons.columns.items():
        worth = expectiminimax(state.play(column), 1, evaluate=ruled(board_score)).value
        assert lower <= worth <= upper and (lower == upper or search is not expectiminimax)
    steps, end = expected(reasons)
    assert steps[0]["aim"] == reasons.move and (len(steps) == 2 or end.is_over())


def test_a_cut_column_is_a_bound_from_the_side_of_the_player_to_move():
    for moves, sign, wish in (
        ("", "≤", "Red wants the highest"),
        ("4", "≥", "Yellow wants the lowest"),
    ):
        shown = explained(think(Connect4(moves), depth=4), hint=False)
        assert {score["text"][0] for score in shown["scores"] if score["bound"]} == {sign}
        assert wish in shown["key"] and "as Red (MAX) sees" in shown["key"]


@given(st.floats(-1e11, 1e11) | st.integers(-(10**10), 10**10) | st.sampled_from([inf, -inf]))
def test_shortening_a_number_never_makes_it_false(value):
    reasons = think(Connect4(), depth=1)
    reasons = replace(reasons, result=replace(reasons.result, value=max(value, WIN + 1)))
    for proved in (Proved(value, value), Proved(upper=value), Proved(lower=value)):
        score = score_of(replace(reasons, columns={4: proved}), 4)
        assert score is None or says_truly(score["text"], value, min(reasons.value, 1e99))


@pytest.mark.parametrize(
    ("search", "slip", "depth"),
    [(alphabeta, 0, 5), (table_search, 0, 5), (expectiminimax, 0.2, 2), (fast_search, 0, 7)],
)
def test_a_search_too_large_to_draw_is_cut_to_its_top_levels(monkeypatch, search, slip, depth):
    monkeypatch.setattr(recording, "MAX_STEPPED", 200)
    reasons = think(Connect4("4", slip=slip), search, depth, tuned_heuristic)
    assert explained(reasons, hint=False)["step"]["label"] == "Step through its top levels"
    t = trace_of(reasons)
    assert (t.events[-1].move, t.events[-1].value) == (reasons.move, reasons.value)
    assert max(len(event.path) for event in t.events) <= 3 and t.to_svg()
    columns = [e for e in t.events if len(e.path) == 1 and isinstance(e, Return | Leaf | MemoHit)]
    assert len(columns) == 7
    for event in columns:
        assert event.value in reasons.columns[event.path[0]][:2]


def test_the_tree_of_a_heuristic_that_never_repeats_itself_is_still_the_one_searched():
    dice = random.Random(1)
    reasons = think(Connect4(), evaluate=lambda state: dice.random())
    assert trace_of(reasons).events[-1] == Return((), reasons.value, reasons.move)
