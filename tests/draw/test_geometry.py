"""No label touches another label, a node or an edge, and nothing moves between steps."""

from itertools import combinations, pairwise

import pytest
from awkward import WIDE, trees
from hypothesis import given, settings
from hypothesis import strategies as st

import c4lib
from c4lib import Connect4, GameTree, TicTacToe, alphabeta, board_score, heuristic, trace
from c4lib.draw.export import still
from c4lib.draw.figure import figure
from c4lib.draw.scene import Box, Line, Mark, Scene, Text


def corners(box):
    x, y, w, h = box[:4]
    return [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]


def apart(a, b, margin=0):
    """Two convex outlines, or segments, are apart if some axis separates them."""
    if min(a)[0] > max(b)[0] + margin or min(b)[0] > max(a)[0] + margin:
        return True
    sides = [side for shape in (a, b) for side in pairwise([*shape, shape[0]])]
    for (x0, y0), (x1, y1) in [*sides, ((0, 0), (1, 0)), ((0, 0), (0, 1))]:
        length = ((x1 - x0) ** 2 + (y1 - y0) ** 2) ** 0.5 or 1
        along = [[((y1 - y0) * x - (x1 - x0) * y) / length for x, y in shape] for shape in (a, b)]
        if min(along[0]) > max(along[1]) + margin or min(along[1]) > max(along[0]) + margin:
            return True
    return False


def inside(text, shape):
    """The digits, which are not as tall as their line, lie within the node's outline."""
    x, _, w, _ = text.box[:4]
    points = corners((x, text.baseline - 0.73 * text.size, w, 0.73 * text.size))
    if isinstance(shape, Line):
        sides = list(pairwise([*shape.points, shape.points[0]]))
        turns = [
            (c - a) * (y - b) > (d - b) * (x - a) for (a, b), (c, d) in sides for x, y in points
        ]
        return len(set(turns)) == 1
    r = shape.radius
    gaps = [
        (
            max(shape.x + r - x, x - shape.x - shape.w + r, 0),
            max(shape.y + r - y, y - shape.y - shape.h + r, 0),
        )
        for x, y in points
    ]
    return all(dx**2 + dy**2 <= r**2 for dx, dy in gaps)


def collisions(scene):
    """Among all the marks that ever show together."""
    texts = [(m, corners(m.shape.box)) for m in scene.marks if isinstance(m.shape, Text)]
    solid, lines = [], []
    for m in scene.marks:
        if m.role == "node" or (m.role == "board" and isinstance(m.shape, Box)):
            solid.append((m, corners(m.shape) if isinstance(m.shape, Box) else m.shape.points))
        elif m.role in ("edge", "edge best", "cut"):
            lines += [(m, segment) for segment in pairwise(m.shape.points)]
    found = [
        (m, "off the page")
        for m, points in texts + solid
        if not all(0 <= x <= scene.width and 0 <= y <= scene.height for x, y in points)
    ]
    pairs = [*combinations(texts, 2), *((t, other) for t in texts for other in solid + lines)]
    pairs += [(a, b) for a, b in combinations(solid, 2) if a[0].owner != b[0].owner]
    for (a, one), (b, other) in pairs:
        if max(a.start, b.start) >= min(a.stop, b.stop):
            continue
        if a.role in ("value", "fold", "stub") and b.role == "node" and a.owner == b.owner:
            found += [] if inside(a.shape, b.shape) else [(a, "spills out of", b)]
        elif not apart(one, other, b.shape.width / 2 if isinstance(b.shape, Line) else 0):
            found.append((a, "touches", b))
    return found


def test_the_measure_sees_collisions():
    text, edge = Mark(Text(50, 50, "α=3")), Mark(Line(((0, 0), (99, 99))), "edge")
    assert len(collisions(Scene(100, 100, (text, text, edge)))) == 3
    assert collisions(Scene(100, 100, (text._replace(stop=3), edge._replace(start=3)))) == []


@settings(max_examples=30)
@given(
    trees(WIDE, names=True, size=16), st.sampled_from(["before", "after"]), st.sampled_from([3, 99])
)
def test_nothing_collides_in_alphabeta(tree, update, max_leaves):
    t = trace(alphabeta, tree, update=update)
    assert collisions(figure(t, max_leaves=max_leaves).scene) == []
    assert collisions(still(t, blank=True, max_leaves=max_leaves)) == []


@settings(max_examples=20)
@given(trees(WIDE, names=True, chance=True, size=14))
def test_nothing_collides_with_chance(tree):
    bounds = min(tree.leaves()), max(tree.leaves())
    assert collisions(figure(trace(c4lib.star1, tree, bounds=bounds)).scene) == []
    assert collisions(still(trace(c4lib.expectimax, tree, memo=True))) == []


@pytest.mark.parametrize(
    "t",
    [
        lambda: trace(alphabeta, TicTacToe("XO. .X. ..O")),
        lambda: trace(alphabeta, Connect4("445566", rules="first-four"), 3, evaluate=heuristic),
        lambda: trace(c4lib.iterative_deepening, Connect4(width=4), 4, evaluate=board_score),
        lambda: trace(c4lib.expectiminimax, Connect4(slip=0.2), 2, evaluate=board_score, memo=True),
        lambda: trace(c4lib.negamax, TicTacToe("XO. .X. O..")),
        lambda: trace(alphabeta, GameTree([5, [1, *range(40)], [9, 2, 7]])),
    ],
)
def test_nothing_collides_in_real_games(t):
    assert collisions(still(t(), max_leaves=30)) == []


@pytest.mark.parametrize(
    "t",
    [
        lambda: trace(c4lib.mcts, TicTacToe("XO. .X. O.."), simulations=12, seed=1),
        lambda: trace(
            c4lib.mcts, GameTree("[chance(1, -5), [0, 9, [2, 3]]]"), simulations=15, seed=1
        ),
        lambda: trace(
            c4lib.maxn, c4lib.PayoffTree([[(1, 2, 6), (4, 0, -3)], [[(3, 3, 10)], (0, 5, 2)]])
        ),
    ],
)
def test_nothing_collides_at_any_step_of_the_other_searches(t):
    assert collisions(figure(t()).scene) == []


@settings(max_examples=20)
@given(trees(WIDE, names=True))
def test_nodes_never_move(tree):
    t = trace(alphabeta, tree)
    scene = figure(t).scene

    def places(step):
        nodes = [m for m in scene.at(step).marks if m.role == "node"]
        return sorted(
            (m.owner, m.shape.points if isinstance(m.shape, Line) else m.shape[:4]) for m in nodes
        )

    assert len(places(0)) == tree.size
    assert all(places(step) == places(0) for step in t.steps)
