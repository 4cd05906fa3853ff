"""The moves of one game, with a place in them that undo and redo can shift."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...experiments.tournament import discs_in
from ...games.connect4 import Connect4
from ...games.variants import variant
from .reasons import Reasons

NAMES = ("Red", "Yellow")  # MAX, who starts, and MIN


@dataclass(frozen=True)
class Move:
    aim: int
    after: Connect4
    reasons: Reasons | None = None  # if the computer chose it


@dataclass(frozen=True)
class History:
    """`start` is the empty board, or one read from a picture. Moves from `now` on were undone."""

    start: Connect4
    moves: tuple[Move, ...] = ()
    now: int = 0

    @classmethod
    def leading_to(cls, state: Connect4) -> History:
        if state.history is None:
            return cls(state)
        return cls(emptied(state)).after((column, column) for column in state.history)

    @property
    def played(self) -> tuple[Move, ...]:
        return self.moves[: self.now]

    @property
    def state(self) -> Connect4:
        return self.played[-1].after if self.now else self.start

    @property
    def discs(self) -> list[list[int]]:
        """For each move played, the column that it was aimed at and the one that it fell in."""
        return [[move.aim, move.after.last_move or move.aim] for move in self.played]

    def then(self, move: Move) -> History:
        return History(self.start, (*self.played, move), self.now + 1)

    def after(self, discs: Iterable[Sequence[int]]) -> History:
        """With more discs, as far as the rules let the game go. Each falls where it is said to."""
        game = self
        for aim, fell in discs:
            if not (state := game.state).is_over():
                landed = variant(state, slip=0).play(fell)
                game = game.then(Move(aim, variant(landed, slip=state.slip)))
        return game


def side_to_move(state: Connect4) -> int:
    """0 if Red is to move, 1 if Yellow is."""
    return discs_in(state) % 2


def emptied(state: Connect4) -> Connect4:
    return Connect4(rules=state.rules, slip=state.slip, width=state.width, height=state.height)
