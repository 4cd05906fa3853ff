"""A label must say no more than the leaves read so far prove."""

from math import inf

import pytest
from awkward import SAFE_RISKY, WITH_INFINITY, nested, trees
from hypothesis import given, settings
from hypothesis import strategies as st

import c4lib
from c4lib import CHANCE, MAX, Chance, Connect4, GameTree, Max, Min, alphabeta, trace
from c4lib.search.events import Leaf

CONVENTIONS = [
    {"prune_on_equal": equal, "update": update, "returns": returns}
    for equal, returns in [(True, "value"), (True, "bound"), (False, "value")]
    for update in ("before", "after")
]


def worth(tree, path=(), read=None, unread=None):
    """The value by brute force, if every leaf not in `read` held `unread`."""
    if tree.is_over():
        return tree.utility() if read is None or path in read else unread
    scores = {m: worth(tree.play(m), (*path, m), read, unread) for m in tree.moves()}
    if tree.turn is CHANCE:
        return sum(tree.probability(m) * score for m, score in scores.items())
    return (max if tree.turn is MAX else min)(scores.values())


def assert_proved(t, bounds=(-inf, inf), slack=0):
    for step in t.steps:
        latest = {event.path: at for at, event in enumerate(t.events[: step + 1])}
        for path, node in t.to_networkx(step).nodes(data=True):
            if node["status"] in ("returned", "scored"):
                assert node["value"] is not None
            if node["value"] is not None:
                read = {e.path for e in t.events[: latest[path] + 1] if isinstance(e, Leaf)}
                low, high = (worth(t.state.at(path), path, read, end) for end in bounds)
                proved = low >= node["value"] - slack, high <= node["value"] + slack
                says = {"exact": (True, True), "lower": (True, False), "upper": (False, True)}
                assert proved == says[node["bound"]], (step, path, node["label"])


@settings(max_examples=50)
@given(trees() | trees(WITH_INFINITY, size=10), st.sampled_from(CONVENTIONS))
def test_every_label_of_alphabeta_is_proved_at_every_step(tree, convention):
    assert_proved(trace(alphabeta, tree, **convention))


@settings(max_examples=50)
@given(trees(chance=True, size=16))
def test_every_label_of_star1_is_proved_at_every_step(tree):
    assert_proved(trace(c4lib.star1, tree, bounds=(0, 3)), (0, 3), 1e-9)


@settings(max_examples=50)
@given(trees(st.sampled_from([0.1, -0.3, 1e9 + 0.7, -1e9]), chance=True))
def test_rounding_never_turns_an_average_into_a_bound(tree):
    nodes = trace(c4lib.expectiminimax, tree).to_networkx().nodes(data="bound")
    assert {bound for _, bound in nodes} == {"exact"}


@pytest.mark.parametrize("search", [c4lib.table_search, c4lib.iterative_deepening])
@pytest.mark.parametrize("moves", ["", "4453", "44443322"])
def test_labels_from_a_table_hold_against_minimax(search, moves):
    t = trace(search, Connect4(moves, width=5), 5, evaluate=c4lib.board_score)
    labelled = [(p, n) for p, n in t.to_networkx().nodes(data=True) if n["value"] is not None]
    assert any(node["status"] == "remembered" for _, node in labelled)
    for path, node in labelled:
        truth = c4lib.minimax(node["state"], 5 - len(path), evaluate=c4lib.board_score).value
        holds = {"exact": truth == node["value"], "upper": truth <= node["value"]}
        assert holds.get(node["bound"], truth >= node["value"]), path


def test_a_node_that_was_not_cut_can_still_hold_only_a_bound():
    graph = trace(alphabeta, GameTree([5, [[[2, 0], [1, 0]], 9]])).to_networkx()
    assert graph.nodes[1, 0]["label"] == "≤ 2"
    assert not any(graph.edges[edge]["cut"] for edge in graph.out_edges((1, 0)))


def textbook(node, alpha, beta, maximising, path, shown, *, prune_on_equal, update, returns):
    """Alpha-beta as a course with this convention would write it."""
    if not isinstance(node, list):
        shown[path] = (node, None, None)
        return node
    best, window = -inf if maximising else inf, (alpha, beta)
    rules = {"prune_on_equal": prune_on_equal, "update": update, "returns": returns}
    for move, child in enumerate(node):
        score = textbook(child, alpha, beta, not maximising, (*path, move), shown, **rules)
        best = max(best, score) if maximising else min(best, score)
        limit = beta if maximising else alpha
        stop = (best > limit if maximising else best < limit) or (prune_on_equal and best == limit)
        if update == "before" or not stop:
            alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        if stop:
            break
    if returns == "bound":
        best = sorted([*window, best])[1]
    shown[path] = (best, alpha, beta)
    return best


@settings(max_examples=50)
@given(nested(), st.sampled_from(CONVENTIONS))
def test_each_convention_shows_what_its_own_code_would_compute(leaves, convention):
    expected = {}
    textbook(leaves, -inf, inf, True, (), expected, **convention)
    nodes = trace(alphabeta, GameTree(leaves), **convention).to_networkx().nodes(data=True)
    shown = {p: (n["value"], n["alpha"], n["beta"]) for p, n in nodes if not n["pruned"]}
    assert shown == expected


@settings(max_examples=50)
@given(trees(), st.sampled_from(CONVENTIONS))
def test_the_ancestor_named_for_a_cut_really_has_a_choice_as_good(tree, convention):
    t = trace(alphabeta, tree, **convention)
    for node in t.tree.nodes.values():
        if cut := node.last.cut:
            above, choice = cut.claim.path, (*cut.claim.path, cut.claim.move)
            assert node.path[: len(above)] == above and node.path[: len(choice)] != choice
            ranked = [worth(node.state), cut.claim.value, worth(tree.at(choice))]
            assert (tree.at(above).turn is MAX) == cut.too_low
            assert ranked == sorted(ranked, reverse=not cut.too_low)


@settings(max_examples=50)
@given(trees())
def test_the_best_line_leads_to_a_leaf_with_the_roots_value(tree):
    graph = trace(alphabeta, tree).to_networkx()
    line = [child for _, child, best in graph.edges(data="best") if best]
    assert [len(path) for path in line] == list(range(1, len(line) + 1))
    assert tree.at(line[-1]).is_over()
    assert {worth(tree.at(path)) for path in line} == {worth(tree)}


def test_expectimax_shows_min_as_chance_with_equal_odds():
    graph = trace(c4lib.expectimax, SAFE_RISKY).to_networkx()
    assert graph.nodes[("Risky",)]["turn"] is CHANCE
    assert graph.edges[("Risky",), ("Risky", 1)]["probability"] == 0.5


def test_star1_cuts_a_chance_node_by_its_highest_possible_average():
    tree = GameTree(Max(6, Chance((0.5, Min(1, 5)), (0.5, Min(4, 7)))))
    assert (
        "≤ 5.5 [α=6, β=∞] cut, highest ≤ α: 5.5 ≤ 6"
        in trace(c4lib.star1, tree, bounds=(0, 10)).to_text()
    )
