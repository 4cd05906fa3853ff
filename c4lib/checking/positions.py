"""Positions of a real game that are near enough to its end to be searched to the end."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from typing import Any

from ..games.state import CHANCE, MIN, Move, Turn
from ..support.dice import Dice
from .samples import Case, Sketch

MOST_MOVES = 3000  # played in all the random games together


class Position:
    """A state that remembers its children, since a student's rules may be slow."""

    def __init__(self, real: Any, known: dict[Any, Position]) -> None:
        self.real, self.turn, self.known = real, Turn(real.turn), known
        self.play = cache(self._play)
        self.moves, self.is_over = cache(real.moves), cache(real.is_over)
        self.utility = cache(real.utility)
        self.sketch: Sketch | None = None
        self.size, self.worth, self.far = 1, 0.0, 0  # nodes; value; moves until best play ends

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)

    def _play(self, move: Move) -> Position:
        real = self.real.play(move)
        return self.known.get(real) or self.known.setdefault(real, Position(real, self.known))

    def write_out(self, room: int) -> bool:
        """Fill in `sketch` and the numbers, unless the game from here has more nodes than that."""
        if self.sketch or room < 1:
            return self.size <= room
        if self.is_over():
            self.sketch, self.worth = Sketch(self.utility()), self.utility()
            return True
        children, size = [], 1
        for move in self.moves():
            children.append(child := self.play(move))
            if not child.write_out(min(room - size, 2 * room // len(self.moves()))):
                return False
            size += child.size
        sign = -1 if self.turn is MIN else 1
        best = max(
            children, key=lambda c: (sign * c.worth, c.far * (1 if sign * c.worth <= 0 else -1))
        )
        self.size, self.worth, self.far = size, best.worth, best.far + 1
        self.sketch = Sketch(0, self.turn, tuple(child.sketch for child in children))  # type: ignore[misc]
        return True

    @property
    def difficulty(self) -> float:
        """High if few moves are best, and it takes a long look to see what the others are worth."""
        children = [self.play(move) for move in self.moves()]
        worse = [child for child in children if child.worth != self.worth]
        if self.far <= 1 or not worse:
            return len(worse) / len(children) / 2
        proof = max([self.far * bool(self.worth), *(c.far + 1 for c in worse if c.worth)])
        return min(proof, 4) * len(worse) / len(children)


def endings(start: Any, games: int, size: int) -> list[Case]:
    """Play random games, and go back from each one's end as far as `size` nodes allow.

    Of each kind of position found, keep the smallest and the most difficult. Small ones come first.
    """
    dice, known, moves = Dice("endings"), dict[Any, Position](), iter(range(MOST_MOVES))
    root = known[start] = Position(start, known)
    for number in range(games):
        game = [root]
        while not game[-1].is_over() and next(moves, None) is not None:
            game.append(_next(game[-1], dice, prolong=number % 4 < 3))
        all(position.write_out(size) for position in reversed(game))
    kinds = defaultdict(list)
    for position in sorted(known.values(), key=lambda position: position.size):
        if position.size > 1 and position.turn is not CHANCE:
            kinds[position.turn, (position.worth > 0) - (position.worth < 0)].append(position)
    kept = []
    for kind in kinds.values():
        hardest = sorted(kind, key=lambda position: -position.difficulty)
        small = [position for position in hardest if position.size <= size / 8]
        kept += [*kind[:2], *kind[:: len(kind) // 3 + 1][:3], *small[:5], *hardest[:3]]
    kept = sorted(dict.fromkeys(kept), key=lambda position: position.size)
    return [Case(position.sketch, position=position) for position in kept if position.sketch]


def _next(position: Position, dice: Dice, prolong: bool) -> Position:
    """After a random move. To `prolong` the game fills the board, which leaves small trees."""
    tried: list[Move] = dice.shuffled(position.moves())[: 4 if prolong else 1]
    children = map(position.play, tried)
    return next((child for child in children if not child.is_over()), position.play(tried[0]))


def below(case: Case) -> list[Case]:
    """The positions that can follow this one, the smallest first."""
    found = []
    for move, sketch in zip(case.position.moves(), case.sketch.children, strict=False):
        child = Case(sketch, position=case.position.play(move))
        found += [child, *below(child)] if sketch.children else []
    return sorted(found, key=lambda case: len(list(case.sketch.nodes())))
