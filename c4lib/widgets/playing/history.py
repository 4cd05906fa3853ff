"""The moves of one game, with a place in them that undo and redo can shift."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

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
    """`start` is the empty board, or one read from a picture. `undone` is in the order played."""

    start: Connect4
    played: tuple[Move, ...] = ()
    undone: tuple[Move, ...] = ()

    @classmethod
    def leading_to(cls, state: Connect4) -> History:
        if state.history is None:
            return cls(state)
        return cls(emptied(state)).after((column, column) for column in state.history)

    def after(self, discs: Iterable[Sequence[int]]) -> History:
        """With more discs, each given as the column that it was aimed at and the one it fell in."""
        game = self
        for aim, fell in discs:
            game = game.then(Move(aim, landed(game.state, fell)))
        return game

    @property
    def state(self) -> Connect4:
        return self.played[-1].after if self.played else self.start

    @property
    def side(self) -> int:
        """0 if Red is to move, 1 if Yellow is."""
        return side_to_move(self.state)

    def then(self, move: Move) -> History:
        return History(self.start, (*self.played, move))

    def back(self) -> History:
        return History(self.start, self.played[:-1], (self.played[-1], *self.undone))

    def forward(self) -> History:
        return History(self.start, (*self.played, self.undone[0]), self.undone[1:])

    def under(self, rules: str, slip: float) -> History:
        """The same discs under other rules, as far as those rules let the game go."""
        game = History(variant(self.start, rules=rules, slip=slip))
        for move in self.played:
            if not game.state.is_over():
                after = landed(game.state, move.after.last_move or move.aim)
                game = game.then(replace(move, after=after, reasons=None))
        return game


def side_to_move(state: Connect4) -> int:
    return discs_in(state) % 2


def emptied(state: Connect4) -> Connect4:
    return Connect4(rules=state.rules, slip=state.slip, width=state.width, height=state.height)


def landed(state: Connect4, column: int) -> Connect4:
    """The position after a disc lands in this column, even if none aimed there could."""
    return variant(variant(state, slip=0).play(column), slip=state.slip)
