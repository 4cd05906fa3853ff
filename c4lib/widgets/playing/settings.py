"""Who plays, and how the computer thinks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from numbers import Real
from typing import Any

from ...engine.fast import fast_search
from ...experiments.entrant import Player, name_of
from ...games.heuristic import board_score, heuristic
from ...games.tuned import tuned_heuristic
from ...search.alphabeta import alphabeta
from ...search.expectiminimax import expectiminimax
from ...search.minimax import minimax
from ...search.run import Evaluate

Search = Callable[..., Any]

HUMAN, COMPUTER = "human", "computer"
ALGORITHMS: dict[str, Search] = {
    "minimax": minimax,
    "alpha-beta": alphabeta,
    "expectiminimax": expectiminimax,
    "compiled alpha-beta": fast_search,
}
HEURISTICS: tuple[Evaluate, ...] = (tuned_heuristic, heuristic, board_score)
COMPILED: tuple[Evaluate, ...] = (tuned_heuristic, board_score)


@dataclass(frozen=True)
class Limit:
    """The search goes one move deeper at a time, until it meets either of these."""

    depth: int | None = None
    seconds: float | None = None

    def __str__(self) -> str:
        depth = [f"depth {self.depth}"] if self.depth else []
        seconds = [f"{self.seconds:g} second{'s' * (self.seconds != 1)}"] if self.seconds else []
        return " or ".join(depth + seconds)


# For each level, the search where discs fall straight, and the search where they slip.
LEVELS: dict[str, tuple[tuple[Search, Limit], ...]] = {
    "easy": ((alphabeta, Limit(2)), (expectiminimax, Limit(2))),
    "medium": ((alphabeta, Limit(4)), (expectiminimax, Limit(3))),
    "hard": ((alphabeta, Limit(6)), (expectiminimax, Limit(4))),
    "expert": ((fast_search, Limit(seconds=1)), (expectiminimax, Limit(seconds=10))),
    "master": ((fast_search, Limit(seconds=5)), (expectiminimax, Limit(seconds=60))),
}


@dataclass(frozen=True)
class Settings:
    sides: tuple[str, str]  # who plays Red, and who plays Yellow
    algorithm: Search
    limit: Limit
    evaluate: Evaluate

    def __post_init__(self) -> None:
        for name, side in zip(("first", "second"), self.sides, strict=True):
            if side not in (HUMAN, COMPUTER):
                raise ValueError(f'{name}={side!r} is no player; use "{HUMAN}" or "{COMPUTER}"')
        seconds = self.limit.seconds
        if seconds is not None and not (isinstance(seconds, Real) and 0 < seconds < inf):
            raise ValueError(f"seconds={seconds!r} is no time limit; pass a number above 0")
        self.player()  # which checks the rest

    def player(self) -> Player:
        """The computer. A heuristic that is not compiled gets the readable alpha-beta."""
        readable = self.algorithm is fast_search and self.evaluate not in COMPILED
        search = alphabeta if readable else self.algorithm
        depth = 1 if self.limit.depth is None else self.limit.depth
        return Player(title_of(search), search, evaluate=self.evaluate, depth=depth)

    def level(self, slip: float) -> str | None:
        """The name of the level that these settings amount to, if any."""
        return next((name for name in LEVELS if self.at_level(name, slip) == self), None)

    def at_level(self, level: str, slip: float) -> Settings:
        algorithm, limit = preset(level, slip)
        return replace(self, algorithm=algorithm, limit=limit)


def preset(level: str, slip: float) -> tuple[Search, Limit]:
    if not isinstance(level, str) or level.lower() not in LEVELS:
        raise ValueError(f"there is no level {level!r}; use one of: {', '.join(LEVELS)}")
    return LEVELS[level.lower()][slip > 0]


def search_named(algorithm: Search | str) -> Search:
    """A search from its name on the board or in Python, or the function itself."""
    if callable(algorithm):
        return algorithm
    for title, search in ALGORITHMS.items():
        if str(algorithm).lower() in (title, search.__name__):
            return search
    raise ValueError(
        f"there is no algorithm {algorithm!r}; use one of: {', '.join(ALGORITHMS)}, "
        "or pass a function of your own"
    )


def title_of(search: Search) -> str:
    return next((title for title, s in ALGORITHMS.items() if s is search), name_of(search))
