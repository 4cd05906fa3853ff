"""The tree that a student's function searched, pieced together from notes on what it did."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import isclose
from typing import Any

from ..games.state import CHANCE, MAX, MIN, Move, Path, State
from ..games.tree import GameTree
from ..search.run import Order, ordered
from .calling import answer_in
from .observe import Note, Observation, Window


@dataclass(eq=False)
class Visit:
    """A node that it scored, or that lies above one."""

    path: Path
    state: Any
    children: dict[Move, Visit] = field(default_factory=dict)  # in the order searched
    notes: dict[str, Note] = field(default_factory=dict)  # the last of each kind
    moves: tuple[Move, ...] = ()  # all of them, or none at a leaf
    worth: float | None = None  # going by the leaves that it read
    sign: int = 1  # -1 where its numbers are as MIN sees them, as in negamax

    def walk(self) -> Iterator[Visit]:
        """Children before their parents."""
        for child in self.children.values():
            yield from child.walk()
        yield self

    @property
    def returned(self) -> float | None:
        """What its call on this node gave, if one was seen, as MAX sees it."""
        value = answer_in(self.notes["return"].value).value if "return" in self.notes else None
        return None if value is None else self.sign * value

    def window(self, kind: str) -> Window:
        """Its `alpha` and `beta` at the "call" or the "return", as MAX sees them."""
        return self._for_max(self.notes[kind].window if kind in self.notes else (None, None))

    def window_after(self, move: Move) -> Window:
        """Its `alpha` and `beta` once this move is dealt with: when it goes on, or returns."""
        tried = list(self.children)
        for following in tried[tried.index(move) + 1 :]:
            call = self.children[following].notes.get("call")
            return self._for_max(call.outer if call else (None, None))
        return self.window("return")

    def _for_max(self, window: Window) -> Window:
        alpha, beta = window
        if alpha is None or beta is None:
            return None, None
        return (alpha, beta) if self.sign > 0 else (-beta, -alpha)


def visits(state: State, seen: Observation, order: Order | None) -> tuple[Visit, bool]:
    """The root's visit, and whether the function averages MIN's moves."""
    notes: dict[Path, dict[str, Note]] = {}
    for note in seen.notes:
        notes.setdefault(note.path, {})[note.kind] = note
    root = Visit((), state, notes=notes.get((), {}))
    for path, score in _scores(state, seen, notes).items():
        visit = root
        for move in path:
            if move not in visit.children:
                below = (*visit.path, move)
                child = Visit(below, visit.state.play(move), notes=notes.get(below, {}))
                visit.children[move] = child
            visit = visit.children[move]
        visit.worth = score
    inner = [visit for visit in root.walk() if visit.children or visit.worth is None]
    for visit in inner:
        visit.moves = ordered(visit.state, None if visit.state.turn is CHANCE else order)
    readings = [(averages, sign) for averages in (False, True) for sign in (1, -1)]
    averages, sign = max(readings, key=lambda reading: _agreement(root, *reading))
    _agreement(root, averages, sign)
    return root, averages


def _scores(
    state: State, seen: Observation, notes: dict[Path, dict[str, Note]]
) -> dict[Path, float]:
    """The leaves in order. In a real game it may score some with a heuristic of its own."""
    found = {path: (note.time, note.value) for path, note in seen.reads().items()}
    if not isinstance(state, GameTree):
        above = {path[:-1] for path in notes if path}
        ends = {path: kinds["return"] for path, kinds in notes.items() if "return" in kinds}
        searchers = {note.line.code for p, note in ends.items() if p in above and note.line}
        for path, note in ends.items():
            value = answer_in(note.value).value
            theirs = note.line and note.line.code in searchers
            if theirs and path not in above and value is not None:
                found.setdefault(path, (note.time, value))
    return {path: found[path][1] for path in sorted(found, key=lambda path: found[path][0])}


def _agreement(root: Visit, averages: bool, sign: int) -> int:
    """Back the scores up on one reading of the function, and count the returns that fit it."""
    count = 0
    for visit in root.walk():
        turn = visit.state.turn
        visit.sign = sign if turn is MIN else 1
        worths = {m: c.worth for m, c in visit.children.items() if c.worth is not None}
        if worths and turn is CHANCE:
            visit.worth = sum(visit.state.probability(m) * worth for m, worth in worths.items())
        elif worths and turn is MIN and averages:
            visit.worth = sum(worths.values()) / len(visit.moves)
        elif worths:
            visit.worth = (max if turn is MAX else min)(worths.values())
        count += agree(visit.returned, visit.worth)
    return count


def agree(a: float | None, b: float | None) -> bool:
    return a is not None and b is not None and isclose(a, b, rel_tol=1e-9, abs_tol=1e-9)
