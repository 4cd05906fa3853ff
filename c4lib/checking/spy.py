"""Watching a student's function through the states that it is given, so that it needs no hooks."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from ..games.heuristic import heuristic
from ..games.state import CHANCE, LimitError, Move, Path, State, Turn
from ..games.tuned import tuned_heuristic
from ..search.run import MAX_NODES_WITHOUT_DEPTH, Evaluate, Order, default_score, ordered

# Told of each question put to a state: the member's name, the state, and the answer.
Listener = Callable[[str, "Spy", Any], object]
_HEURISTICS = [function.__globals__ for function in (heuristic, tuned_heuristic)]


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
    printed: dict[Spy, Path] = field(default_factory=dict)  # where each state was first seen
    serial: int = field(default_factory=count().__next__)


class _IsOver:
    """`state.is_over`. A plain method would count as true when its brackets are forgotten."""

    def __init__(self, spy: Any = None) -> None:
        self.spy = spy

    def __get__(self, spy: Spy, owner: type) -> _IsOver:
        return _IsOver(spy)

    def __call__(self) -> bool:
        return self.spy._ended()  # type: ignore[no-any-return]

    def __eq__(self, other: object = None) -> bool:
        raise TypeError("is_over is a method")

    __bool__ = __eq__


class Spy:
    """A state that answers as the real one does, and tells its Watch what it was asked."""

    __slots__ = ("_real", "_watch", "_path", "_ply")

    def __init__(self, real: State, watch: Watch, path: Path = (), ply: int = 0) -> None:
        self._real, self._watch, self._path, self._ply = real, watch, path, ply

    @property
    def turn(self) -> Turn:
        turn = self._real.turn
        return turn if type(turn) is Turn else Turn(turn)

    def moves(self) -> tuple[Move, ...]:
        order = None if self.turn is CHANCE else self._watch.order
        moves = () if self._ended() else ordered(self._real, order)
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

    is_over = _IsOver()

    def _ended(self) -> bool:
        return self._real.is_over() or (self._ply == self._watch.horizon and self.turn != CHANCE)

    def utility(self) -> float:
        # A student may call one of our heuristics, which needs the game's own score.
        caller = sys._getframe(1).f_globals
        ours = any(caller is module for module in _HEURISTICS)
        return self._score("utility") if self._ended() and not ours else self._real.utility()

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
                "utility(), estimate() and probability(move). To check a search of your own "
                "game, pass game="
            )
        return getattr(self._real, name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that a heuristic which asks `isinstance(state, Connect4)` still works."""
        return Spy if self._watch.protocol_only else type(self._real)

    def _key(self) -> object:
        # A student's memo finds transpositions, but never an answer from an earlier call, which
        # would hide what this one reads. Leaves stay apart for the same reason.
        place = self._path if self._ended() else self._ply
        return self._watch.serial, self._real, place

    def __eq__(self, other: object) -> bool:
        same = type(other) is Spy and self._key() == other._key()
        if same and isinstance(other, Spy) and self._path != other._path:
            self._tell("twin", other._path)
        return same

    def __hash__(self) -> int:
        return hash(self._key())

    def __copy__(self) -> Spy:
        return self

    def __deepcopy__(self, memo: object) -> Spy:
        return self

    def __str__(self) -> str:
        return repr(self) if self._watch.protocol_only else str(self._real)

    def __repr__(self) -> str:
        if self._watch.protocol_only:  # as a memo's key, the text must be as good as the state
            first = self._watch.printed.setdefault(self, self._path)
            return f"<state {first} of search {self._watch.serial}>"
        return repr(self._real)
