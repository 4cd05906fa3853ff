"""Watching a student's function through the states that it is given, so that it needs no hooks."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from ..games.state import CHANCE, LimitError, Move, Path, State, Turn
from ..search.run import MAX_NODES_WITHOUT_DEPTH, Evaluate, Order, default_score, ordered

# Told of each question put to a state: the member's name, the state, and the answer.
Listener = Callable[[str, "Spy", Any], object]


@dataclass(eq=False)
class Watch:
    """What all the states of one call share."""

    evaluate: Evaluate | None = None
    order: Order | None = None
    horizon: int | None = None  # the game seems to end here, for a function that takes no depth
    endless: bool = False  # nothing but the node limit will stop it
    protocol_only: bool = False  # hide whatever else the game's states can do
    listener: Listener | None = None
    nodes: int = 1
    leaves: int = 0
    serial: int = field(default_factory=count().__next__)


class Spy:
    """A state that answers as the real one does, and tells its Watch what it was asked."""

    __slots__ = ("_real", "_watch", "_path", "_ply")

    def __init__(self, real: State, watch: Watch, path: Path = (), ply: int = 0) -> None:
        self._real, self._watch, self._path, self._ply = real, watch, path, ply

    @property
    def turn(self) -> Turn:
        return self._real.turn

    def moves(self) -> tuple[Move, ...]:
        order = None if self.turn is CHANCE else self._watch.order
        moves = () if self.is_over() else ordered(self._real, order)
        self._tell("moves", moves)
        return moves

    def play(self, move: Move) -> Spy:
        watch, ply = self._watch, self._ply + (self.turn is not CHANCE)
        child = Spy(self._real.play(move), watch, (*self._path, move), ply)
        watch.nodes += 1
        if watch.endless and watch.nodes > MAX_NODES_WITHOUT_DEPTH:
            raise LimitError(
                f"no end in sight after {MAX_NODES_WITHOUT_DEPTH:,} nodes; pass a depth"
            )
        return child

    def is_over(self) -> bool:
        return self._real.is_over() or (self._ply == self._watch.horizon and self.turn != CHANCE)

    def utility(self) -> float:
        # A student may call one of our heuristics, which needs the game's own score.
        ours = sys._getframe(1).f_globals.get("__name__", "").startswith("c4lib.games")
        return self._score("utility") if self.is_over() and not ours else self._real.utility()

    def estimate(self) -> float:
        return self._score("estimate")

    def probability(self, move: Move) -> float:
        return self._real.probability(move)  # type: ignore[attr-defined,no-any-return]

    def _score(self, member: str) -> float:
        score = (self._watch.evaluate or default_score)(self._real)
        self._watch.leaves += 1
        self._tell(member, score)
        return score

    def _tell(self, member: str, answer: Any) -> None:
        if self._watch.listener:
            self._watch.listener(member, self, answer)

    def __getattr__(self, name: str) -> Any:
        if self._watch.protocol_only:
            raise AttributeError(
                f"a state has no {name!r}; it has turn, moves(), play(move), is_over(), "
                "utility(), estimate() and probability(move)"
            )
        return getattr(self._real, name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that a heuristic which asks `isinstance(state, Connect4)` still works."""
        return Spy if self._watch.protocol_only else type(self._real)

    def _key(self) -> object:
        # A student's memo finds transpositions, but never an answer from an earlier call, which
        # would hide what this one reads. Leaves stay apart for the same reason.
        place = self._path if self.is_over() else self._ply
        return self._watch, self._real, place

    def __eq__(self, other: object) -> bool:
        return type(other) is Spy and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __copy__(self) -> Spy:
        return self

    def __deepcopy__(self, memo: object) -> Spy:
        return self

    def __str__(self) -> str:
        return repr(self) if self._watch.protocol_only else str(self._real)

    def __repr__(self) -> str:
        if self._watch.protocol_only:  # a memo keyed by str(state) must not confuse two states
            return f"<state {self._path} of search {self._watch.serial}>"
        return repr(self._real)
