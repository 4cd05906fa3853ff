"""What a search needs to know about a game."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import Any, Protocol


class Turn(str, Enum):
    """Who decides at a node: the player who wants a high score, a low one, or nobody."""

    MAX = "MAX"
    MIN = "MIN"
    CHANCE = "CHANCE"

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


MAX, MIN, CHANCE = Turn.MAX, Turn.MIN, Turn.CHANCE

WIN = 1_000_000_000  # a heuristic scores a won game above this, and every other position below

Move = Any  # anything hashable: an index, a name, a column
Path = tuple[Move, ...]  # the moves from the root to a node


class State(Protocol):
    """An immutable, hashable position. Any object with these members can be searched and drawn.

    A chance node also has `probability(move)`. A state may have `estimate()`, a guess at the
    score for a search that stops there. For its drawings it may have `picture()`, which
    picture.py describes, and `move_name(move)`, the text beside an edge.
    """

    @property
    def turn(self) -> Turn:
        """MAX, MIN or CHANCE."""

    def moves(self) -> Sequence[Move]:
        """The legal moves, or a chance node's outcomes, left to right."""

    def play(self, move: Move) -> State:
        """The next state."""

    def is_over(self) -> bool:
        """Whether the game has ended."""

    def utility(self) -> float:
        """The final score, always as MAX sees it."""


class LimitError(ValueError):
    """The request is sound but too large. The message says how to ask for less."""
