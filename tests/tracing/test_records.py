"""Every listed search can be traced, and the newer ones say what is true."""

from io import BytesIO
from math import inf

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import trees, worth

from c4lib import (
    MIN,
    Connect4,
    GameTree,
    PayoffTree,
    TicTacToe,
    alphabeta,
    heuristic,
    maxn,
    mcts,
    negamax,
    star1,
    trace,
)
from c4lib.tracing.searches import SEARCHES, suited

GAMES = [
    GameTree({"Safe": [4, 4], "Risky": [0, 10]}),
    GameTree("[1/3, chance(1/3: 1, 2/3: min(0, 5))]"),
    GameTree([[1, inf], [2, 9]]),
    GameTree(7),
    PayoffTree([[(1, 2), (4, 0)], [(3, 3), (0, 5)]]),
    TicTacToe("XOX OO. .X."),
]


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)
def test_a_search_suits_just_the_games_that_it_can_trace(search, game):
    if search not in suited(game):
        with pytest.raises(ValueError):
            trace(search.function, game, **search.defaults(game))
        return
    t = trace(search.function, game, **search.defaults(game))
    for step in t.steps:
        assert t.explain(step).endswith(".") and t.lines_at(step)
    file = BytesIO()
    networkx.write_graphml(t.to_networkx(), file)
    assert len(networkx.parse_graphml(file.getvalue().decode())) == len(t.to_networkx())
    assert "← best" not in t.to_text(blank=True) and "<svg" in t.to_svg(blank=True)


def test_graphml_keeps_the_values_and_leaves_out_what_is_unknown():
    graph = trace(alphabeta, GAMES[0]).to_networkx()
    nodes = networkx.parse_graphml("".join(networkx.generate_graphml(graph))).nodes
    assert [nodes["('Risky',)"][key] for key in ("value", "bound", "turn")] == [0, "upper", "MIN"]
    assert "value" not in nodes["('Risky', 1)"] and graph.nodes["Risky", 1]["value"] is None


def test_a_blank_in_words_has_the_question_and_no_answer():
    t = trace(star1, GameTree("[3, chance(0.25: 1, 0.75: 2)]"), bounds=(0, 3))
    assert t.to_text(blank=True) == "A MAX\n  3\n  B CHANCE\n    (0.25) 1\n    (0.75) 2"
    assert (
        t.explain(3)
        == "Cut: A has 3, the highest that any leaf can score, so it skips its last move."
    )
    assert len(trace(alphabeta, GAMES[-1]).to_text(0).splitlines()) == 3  # no move is played yet


def test_a_win_is_named_only_where_it_is_proved():
    t = trace(alphabeta, Connect4("11223", rules="first-four"), 2, evaluate=heuristic)
    labels = t.to_networkx().nodes(data="label")
    assert (labels[1,], labels[1, 4]) == ("MAX wins", "MAX wins") and "wins" not in labels[()]
    assert t.tree.label(t.tree.nodes[1,].last._replace(sign="≤")) == "≤ WIN+36"
    unfinished = trace(alphabeta, Connect4(), 1, evaluate=lambda state: 10**9 + 5)
    assert "win" not in unfinished.to_text().lower()


@settings(max_examples=30)
@given(trees(any_turns=True))
def test_negamax_shows_each_value_and_window_as_its_mover_sees_it(tree):
    t, plain = trace(negamax, tree), trace(alphabeta, tree).to_networkx().nodes
    for path, node in t.to_networkx().nodes(data=True):
        sign = -1 if tree.at(path).turn is MIN else 1
        if node["value"] is not None:
            excess = node["value"] - sign * worth(tree.at(path))
            assert {"exact": excess == 0, "upper": excess >= 0, "lower": excess <= 0}[node["bound"]]
        if node["alpha"] is not None:
            window = [sign * plain[path]["alpha"], sign * plain[path]["beta"]]
            assert [node["alpha"], node["beta"]] == window[::sign]
        if cut := t.tree.nodes[path].last.cut:
            assert (cut.left, cut.right) == (node["beta"], node["alpha"])
    assert all(map(t.explain, t.steps))


@settings(max_examples=30)
@given(trees(st.integers(-1, 1), chance=True, any_turns=True), st.integers(1, 25))
def test_the_monte_carlo_tree_adds_up(tree, simulations):
    t = trace(mcts, tree, simulations=simulations, seed=1)
    graph, games = t.to_networkx(), [event for event in t.events if event.kind == "playout"]
    assert len(t.stops) == graph.nodes[()]["visits"] == simulations and len(graph) == t.result.nodes
    for path, node in graph.nodes(data=True):
        scores = [game.value for game in games if game.path[: len(path)] == path]
        assert (node["visits"], node["value"]) == (len(scores), sum(scores) / len(scores))
    for step in t.steps:
        event = t.events[step]
        for move, mean, bonus in getattr(event, "terms", ()):
            child = t.tree.nodes[(*event.path, move)]
            labels = t.tree.labels(child, child.at(step))
            wins, visits = map(float, (labels.note or labels.value).split("/"))
            assert labels.beside == (f"{wins / visits:.2f}", f"+{bonus:.2f}")
            assert mean == wins / visits
        assert t.explain(step)


def test_a_selection_says_why_its_child_won():
    t = trace(mcts, GameTree({"Win": 1, "Loss": -1}), simulations=7, seed=1)
    reasons = [t.explain(step) for step in t.steps if t.events[step].kind == "select"]
    assert "takes Win, whose UCB1 of 1.00 + 1.18 = 2.18" in reasons[0] and "best" in reasons[0]
    assert "takes Loss" in reasons[-1] and "done worse than Win" in reasons[-1]


def test_a_tie_in_visits_is_said_to_be_one():
    tree = GameTree({"Loss": -1, "Win": 1})
    tied, clear = (trace(mcts, tree, simulations=n, seed=1).explain() for n in (2, 3))
    assert "Win, which has the most visits, 1 of 2, and the best mean" in tied
    assert "2 of 3. Its mean" in clear


def test_the_text_form_says_which_payoff_is_marked():
    lines = trace(maxn, PayoffTree([[(1, 2), (4, 0)]])).to_text().splitlines()
    assert lines[1] == "A player 1 (1, 2) with 1 marked"
    assert lines[4] == "    (4, 0) with 0 marked"


def test_negamax_gives_the_reason_for_a_cut_as_the_mover_sees_it():
    t = trace(negamax, GameTree({"Safe": [4, 4], "Risky": [1, 10]}))
    assert t.explain(t.stops[0]).startswith(
        "Cut: Risky is worth at least −1 to MIN, but MAX can already hold MIN to −4"
    )


def payoff_trees(players):
    leaves = st.tuples(*[st.integers(-2, 2)] * players)
    return st.recursive(
        leaves, lambda below: st.lists(below, min_size=1, max_size=3), max_leaves=15
    )


@settings(max_examples=50)
@given(st.integers(2, 4).flatmap(payoff_trees))
def test_maxn_against_brute_force(nested):
    def best(node, level):
        if isinstance(node, tuple):
            return node, None
        below = [best(child, level + 1)[0] for child in node]
        payoffs = max(below, key=lambda each: each[level % len(each)])  # the first of the best
        return payoffs, below.index(payoffs)

    t = trace(maxn, PayoffTree(nested))
    assert (t.result.value, t.result.move) == best(nested, 0)
    for path, node in t.tree.nodes.items():
        below = nested
        for move in path:
            below = below[move]
        payoffs, labels = best(below, len(path))[0], t.tree.labels(node, node.last)
        assert node.last.value == payoffs
        if node.children:
            player = len(path) % len(payoffs)
            assert labels.value[: labels.marked[0]].count(",") == player
            assert labels.value[slice(*labels.marked)] == str(payoffs[player]).replace("-", "−")
