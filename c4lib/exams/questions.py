"""Exam questions: what is asked, for how many marks, and the worked answer from the trace."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..draw.figure import figure
from ..draw.scene import Scene
from ..games.state import CHANCE, MAX
from ..games.tree import GameTree, Max, Min
from ..search.minimax import minimax
from ..tracing.convention import Convention
from ..tracing.nodes import Node
from ..tracing.trace import Trace
from ..tracing.words import counted
from .best_order import best_order
from .practice import Problem

TITLES = {
    "values": "Back up the values",
    "cuts": "Mark the cuts",
    "windows": "Fill in α and β",
    "order": "Find the best order",
    "expectations": "Take expectations",
}
_INTRO = {
    "values": "▲ is MAX and ▼ is MIN.",
    "cuts": "Alpha-beta searches this tree from left to right.",
    "expectations": "▲ is MAX and ▼ is MIN. Chance decides at a circle; edges show probabilities.",
}


@dataclass(frozen=True)
class Part:
    """Marks never depend on the answer, so that they cannot give it away."""

    asked: str
    marks: int
    scheme: str
    working: tuple[str, ...]
    lines: int = 1  # to write on


@dataclass(frozen=True)
class Question:
    title: str
    intro: str
    rules: str
    blank: Scene
    solved: Scene
    parts: tuple[Part, ...]

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)


def problem_for(kind: str, tree: GameTree, convention: Convention) -> Problem:
    return Problem(tree, "cuts" if kind == "order" else kind, convention)


def question(kind: str, tree: GameTree, convention: Convention) -> Question:
    problem = problem_for(kind, tree, convention)
    t = shown = problem.solution
    if kind == "order":
        best = best_order(GameTree(_lettered(t.tree.root)), convention.prune_on_equal)
        shown = problem_for(kind, best, convention).solution
        parts = _order(t, shown)
    elif problem.prunes:
        parts = [_cuts(t), *[_windows(t)] * (kind == "windows"), *_outcome(t, with_value=True)]
    else:
        parts = [_values(t), *_outcome(t, with_value=False)]
    chance = any(t.tree.turn(node) is CHANCE for node in _inner(t))
    intro = _INTRO["cuts" if problem.prunes else "expectations" if chance else "values"]
    blank = problem.blank(windows=kind == "windows").scene.at(0)
    solved = figure(shown).scene.at(shown.index(None))
    return Question(TITLES[kind], intro, problem.small_print, blank, solved, tuple(parts))


def _inner(t: Trace) -> list[Node]:
    return [node for node in t.tree.root.walk() if node.children]


def _sentences(t: Trace, kind: str) -> tuple[str, ...]:
    return tuple(t.explain(step) for step, event in enumerate(t.events) if event.kind == kind)


def _values(t: Trace) -> Part:
    scheme = "1 mark for each node; carry an earlier mistake forward."
    return Part(
        "Write each node's value inside it.", len(_inner(t)), scheme, _sentences(t, "return"), 0
    )


def _cuts(t: Trace) -> Part:
    edges = "; ".join(t.tree.called(t.tree.nodes[path]) for path in t.pruned)
    working = (*_sentences(t, "prune"), f"The edges cut lead to: {edges}.")
    share = " shared equally among these edges" if edges else ""
    return Part(
        "Cross out each edge that the search skips. Do not cross out the edges below it.",
        4,
        f"4 marks{share}, less 1 for each edge wrongly crossed out, down to 0.",
        working if edges else ("Nothing is cut.",),
        0,
    )


def _windows(t: Trace) -> Part:
    def line(node: Node) -> str:
        given, last = (
            f"α = {t.tree.number(look.alpha or 0)}, β = {t.tree.number(look.beta or 0)}"
            for look in (node.looks[0], node.last)
        )
        return f"{t.tree.called(node)} is given {given}, and ends with {last}."

    return Part(
        "Beside each node that the search reaches, write α and β as they stand when it returns.",
        6,
        "6 marks shared equally among these nodes; carry an earlier mistake forward.",
        tuple(line(t.tree.nodes[event.path]) for event in t.events if event.kind == "enter"),
        0,
    )


def _outcome(t: Trace, with_value: bool) -> Iterator[Part]:
    tree, root = t.tree, t.tree.root
    if with_value:
        value = f"It is {tree.number(t.result.value)}."
        yield Part("What is the value of the root?", 1, "", (value,))
    if t.result.move is not None:
        # A cut child only looks level with the best, so only exact values can tie.
        tied = [
            tree.choice(child)
            for child in root.children.values()
            if _worth(child, t) == t.result.value and child.path != (t.result.move,)
        ]
        answer = f"It chooses {tree.choice(root.children[t.result.move])}."
        also = f"Accept {' or '.join(tied)}, worth the same." if tied else ""
        yield Part(f"Which move should {tree.turn(root)} make?", 1, also, (answer,))


def _worth(node: Node, t: Trace) -> float | None:
    return minimax(node.state).value if t.has_windows else node.last.value


def _order(before: Trace, after: Trace) -> list[Part]:
    def children(node: Node) -> str:
        called = (c.name or after.tree.number(c.state.utility()) for c in node.children.values())
        return f"{after.tree.called(node)}: {', '.join(called)}"

    def reads(t: Trace) -> tuple[str]:
        return (f"It reads {counted(t.result.leaves, 'leaf', 'leaves')}.",)

    fewest = counted(after.result.leaves, "leaf", "leaves")
    return [
        Part("How many leaves does it read?", 1, "", reads(before)),
        Part(
            "Reorder the children of the nodes so that it reads as few leaves as possible. "
            "List each node's children in their new order.",
            3,
            f"3 marks for any order that reads {fewest}, less 1 for each extra leaf, down to 0.",
            ("One such order is drawn above.", "; ".join(map(children, _inner(after))) + "."),
            3,
        ),
        Part("How many leaves does it read then?", 1, "", reads(after)),
    ]


def _lettered(node: Node) -> Any:
    """The tree with the picture's letters as its own names, so that they move with the nodes."""
    if not node.children:
        return node.state
    kind = Max if node.state.turn is MAX else Min
    return kind(*map(_lettered, node.children.values()), name=node.name or None)
