"""Who plays, and how the computer thinks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from numbers import Integral, Real
from typing import Any

from ...engine.fast import fast_search
from ...experiments.entrant import Player, name_of
from ...games.connect4 import MOST_FOURS, Connect4
from ...games.heuristic import WIN, board_score, final_score, heuristic
from ...games.tuned import tuned_heuristic
from ...search.alphabeta import alphabeta
from ...search.expectiminimax import expectiminimax
from ...search.mcts import mcts
from ...search.run import Evaluate
from ...tracing.searches import suited

Search = Callable[..., Any]

HUMAN, COMPUTER = "human", "computer"
# A search that must be told the range of the scores is left out: a heuristic's is unknown.
ALGORITHMS: dict[str, Search] = {
    each.title: each.function for each in suited(Connect4()) if "bounds" not in each.options
} | {"compiled alpha-beta": fast_search}
HEURISTICS: tuple[Evaluate, ...] = (tuned_heuristic, heuristic, board_score)
SIMULATIONS = (100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000)  # in place of depth 1, 2, ...


@dataclass(frozen=True)
class Limit:
    """The search stops when it meets any of these."""

    depth: int | None = None
    seconds: float | None = None
    simulations: int | None = None

    def suiting(self, search: Search) -> Limit:
        """Monte Carlo counts simulations, where the others count depth."""
        if samples(search) and self.depth:
            instead = SIMULATIONS[: self.depth][-1]
            return Limit(None, self.seconds, self.simulations or instead)
        if not samples(search) and self.simulations:
            return Limit(1 + sum(n < self.simulations for n in SIMULATIONS), self.seconds)
        return self

    def __str__(self) -> str:
        parts = (
            self.depth and f"depth {self.depth}",
            self.simulations and f"{self.simulations:,} simulations",
            self.seconds and f"{self.seconds:g} second{'s' * (self.seconds != 1)}",
        )
        return " or ".join(part for part in parts if part)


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
        count = self.limit.simulations
        if count is not None and not (isinstance(count, Integral) and count > 0):
            raise ValueError(f"simulations={count!r} is no count; pass 1 or more")
        self.player(Connect4())  # which checks the rest
        object.__setattr__(self, "limit", self.limit.suiting(self.algorithm))

    def player(self, state: Connect4) -> Player:
        """The computer. A heuristic that is not compiled gets the readable alpha-beta."""
        # The compiled board_score would not notice that a game of first-four is over.
        compiled = (tuned_heuristic, *[board_score] * (state.rules == MOST_FOURS))
        readable = self.algorithm is fast_search and self.evaluate not in compiled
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
        if str(algorithm).lower() in (title.lower(), search.__name__):
            return search
    raise ValueError(
        f"there is no algorithm {algorithm!r}; use one of: {', '.join(ALGORITHMS)}, "
        "or pass a function of your own"
    )


def title_of(search: Search) -> str:
    return next((title for title, s in ALGORITHMS.items() if s is search), name_of(search))


def unwrapped(function: Callable[..., Any]) -> tuple[Callable[..., Any], dict[str, Any]]:
    """A function and its options: `partial(heuristic, weights=...)` is still `heuristic`."""
    if isinstance(function, partial) and not function.args:
        return function.func, function.keywords
    return function, {}


def samples(search: Search) -> bool:
    return unwrapped(search)[0] is mcts


def is_ours(evaluate: Evaluate) -> bool:
    return unwrapped(evaluate)[0] in HEURISTICS


def by_the_rules(evaluate: Evaluate, search: Search) -> Evaluate:
    """The rules score a finished game, whatever the heuristic, and no estimate is worth a win."""
    low, high = unwrapped(search)[1].get("bounds", (-inf, inf))  # star1 takes no score beyond them

    def score(state: Connect4) -> Any:
        if state.is_over():
            return max(low, min(final_score(state), high))
        estimate: Any = evaluate(state)
        if isinstance(estimate, Real) and abs(float(estimate)) >= WIN:
            return WIN - 1 if float(estimate) > 0 else 1 - WIN
        return estimate

    return score
