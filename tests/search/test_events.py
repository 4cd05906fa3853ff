"""What a hook is told, and that it is true."""

from dataclasses import FrozenInstanceError
from functools import partial
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import paths, trees, worth

from c4lib import (
    GameTree,
    TicTacToe,
    alphabeta,
    expectimax,
    expectiminimax,
    iterative_deepening,
    minimax,
    star1,
    table_search,
)
from c4lib.search import reporter
from c4lib.search.events import Enter, Leaf, Prune, Return, Update

STAR1 = partial(star1, bounds=(-3, 3))
WITH_CHANCE = [STAR1, expectiminimax, partial(expectiminimax, memo=True), expectimax]
SEARCHES = [minimax, partial(minimax, memo=True), alphabeta, table_search]
RUNS = st.tuples(st.sampled_from(SEARCHES), trees()) | st.tuples(
    st.sampled_from(WITH_CHANCE), trees(chance=True)
)


def watched(search, *arguments, **options):
    events = []
    return search(*arguments, hook=events.append, **options), events


def test_safe_and_risky_step_by_step():
    tree = GameTree({"Safe": [4, 4], "Risky": [0, 10]})
    _, events = watched(alphabeta, tree)
    assert events[6:] == [
        Return(("Safe",), 4, 0),
        Update((), "Safe", 4, 4, 4, inf),
        Enter(("Risky",), tree.play("Risky"), (0, 1), 4, inf),
        Leaf(("Risky", 0), GameTree(0), 0),
        Update(("Risky",), 0, 0, 0, 4, 0),
        Prune(("Risky",), (1,)),
        Return(("Risky",), 0, 0),
        Update((), "Risky", 0, 4, 4, inf),
        Return((), 4, "Safe"),
    ]
    with pytest.raises(FrozenInstanceError):
        events[0].path = ()


@settings(max_examples=50)
@given(RUNS)
def test_events_account_for_every_node_once(run):
    search, tree = run
    result, events = watched(search, tree)
    assert result == search(tree)
    visits = [event for event in events if event.kind in ("enter", "leaf", "memo hit")]
    assert all(event.state == tree.at(event.path) for event in visits)
    assert (len(visits), sum(e.kind == "leaf" for e in visits)) == (result.nodes, result.leaves)
    accounted = [event.path for event in visits]
    for event in events:
        if event.kind in ("prune", "memo hit"):
            for move in event.skipped if event.kind == "prune" else event.state.moves():
                accounted += [(*event.path, move, *p) for p in paths(tree.at((*event.path, move)))]
    assert sorted(accounted) == sorted(paths(tree))


@settings(max_examples=50)
@given(RUNS)
def test_each_child_is_followed_by_an_update_of_its_parent(run):
    _, events = watched(*run)
    for event, after in zip(events, events[1:], strict=False):
        if event.kind in ("leaf", "memo hit", "return"):
            assert (after.kind, (*after.path, after.move)) == ("update", event.path)
            assert after.score == event.value
    assert (events[-1].kind, events[-1].path) == ("return", ())


@settings(max_examples=50)
@given(
    st.tuples(st.sampled_from([alphabeta, table_search]), trees())
    | st.tuples(st.just(STAR1), trees(chance=True))
)
def test_a_value_is_exact_inside_its_window_and_a_true_bound_outside(run):
    search, tree = run
    windows = {}
    for event in watched(search, tree)[1]:
        truth = worth(tree.at(event.path))
        if event.kind == "enter":
            windows[event.path] = event.alpha, event.beta
        elif event.kind == "memo hit":
            assert event.lower <= truth <= event.upper
        elif event.kind == "return":
            alpha, beta = windows[event.path]
            assert event.value >= beta or truth <= event.value + 1e-9
            assert event.value <= alpha or truth >= event.value - 1e-9


def test_a_node_that_was_not_cut_can_still_return_a_bound():
    tree = GameTree([5, [[[2, 0], [1, 0]], 9]])
    there = [event for event in watched(alphabeta, tree)[1] if event.path == (1, 0)]
    assert "prune" not in [event.kind for event in there]
    assert (there[-1].value, worth(tree.at((1, 0)))) == (2, 0)


def test_a_memo_remembers_inner_nodes_only():
    result, events = watched(minimax, GameTree([[1, 1], [1, 1]]), memo=True)
    assert [event.path for event in events if event.kind == "memo hit"] == [(1,)]
    assert (result.nodes, result.leaves) == (5, 2)


def test_each_round_of_deepening_starts_with_the_last_best_move():
    tree = GameTree("a -> [1, 9, estimate=0]\nb -> [2, 3, estimate=5]")
    result, events = watched(iterative_deepening, tree)
    assert [e.moves for e in events if e.kind == "enter" and not e.path] == [("a", "b"), ("b", "a")]
    assert (result.value, result.move, result.depth, result.nodes) == (2, "b", 2, 3 + 6)


@pytest.mark.parametrize("search", [*SEARCHES, *WITH_CHANCE, iterative_deepening])
def test_no_event_is_built_without_a_hook(search, monkeypatch):
    for name in ("Enter", "Leaf", "MemoHit", "Update", "Prune", "Return"):
        monkeypatch.setattr(reporter, name, None)
    assert search(TicTacToe("XO. .X. O.."), evaluate=TicTacToe.utility).nodes > 5
