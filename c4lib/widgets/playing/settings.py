"""Who plays, under which rules, and how the computer thinks: all that the board's menus choose."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from ...engine.fast import fast_search
from ...experiments.entrant import Player, name_of
from ...games.connect4 import FIRST_FOUR, MOST_FOURS, Connect4
from ...games.heuristic import board_score, heuristic
from ...games.tuned import tuned_heuristic
from ...search.alphabeta import alphabeta
from ...search.expectiminimax import expectiminimax
from ...search.mcts import mcts
from ...search.run import Evaluate
from ...tracing.searches import suited

Search = Callable[..., Any]

HUMAN, COMPUTER = "human", "computer"
SIDES = {
    (HUMAN, COMPUTER): "you start",
    (COMPUTER, HUMAN): "computer starts",
    (HUMAN, HUMAN): "two people",
    (COMPUTER, COMPUTER): "two computers",
}
ALGORITHMS: dict[str, Search] = {each.title: each.function for each in suited(Connect4())}
del ALGORITHMS["expectimax"]  # it takes MIN's moves to be random, so it chooses none for Yellow
ALGORITHMS["compiled alpha-beta"] = fast_search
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
            return Limit(None, self.seconds, self.simulations or SIMULATIONS[: self.depth][-1])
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


LIMITS = (*map(Limit, range(1, 13)), *(Limit(seconds=s) for s in (0.5, 1, 2, 5, 10, 30, 60)))
SLIPS = (0, 0.05, 0.1, 0.2, 0.3)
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
    rules: str
    slip: float
    algorithm: Search
    limit: Limit
    evaluate: Evaluate

    @property
    def level(self) -> str:
        """The level that the algorithm and the limit amount to."""
        ours = self.algorithm, self.limit
        return next((name for name in LEVELS if LEVELS[name][self.slip > 0] == ours), "custom")

    def having(self, **changes: Any) -> Settings:
        """A level sets the algorithm and the limit, and sets them anew when the slip changes."""
        level = changes.pop("level", self.level if "slip" in changes else None)
        new = replace(self, **changes)
        search, limit = (
            LEVELS[level][new.slip > 0] if level in LEVELS else (new.algorithm, new.limit)
        )
        return replace(new, algorithm=search, limit=limit.suiting(search))

    @cached_property
    def player(self) -> Player:
        """The computer. A heuristic that is not compiled gets the readable alpha-beta."""
        # The compiled board_score would not notice that a game of first-four is over.
        compiled = (tuned_heuristic, *[board_score] * (self.rules == MOST_FOURS))
        readable = self.algorithm is fast_search and self.evaluate not in compiled
        search, limit = alphabeta if readable else self.algorithm, self.limit
        depth, count = 1 if limit.depth is None else limit.depth, limit.simulations
        return Player(
            title_of(search), search, evaluate=self.evaluate, depth=depth, simulations=count
        )


def menus(now: Settings, given: Settings) -> dict[str, dict[str, Settings]]:
    """For each option of each menu, the settings that choosing it leads to.

    `given` is what `Play(...)` was called with. It stays on offer after another is chosen.
    """

    def menu(field: str, usual: Iterable[Any], text: Callable[[Any], str]) -> dict[str, Settings]:
        options: dict[str, Settings] = {}
        for value in (*usual, getattr(given, field), getattr(now, field)):
            if (settings := now.having(**{field: value})) not in options.values():
                # A student's function may well have the same name as one of ours.
                name = text(getattr(settings, field))
                options[f"{name} (yours)" if name in options else name] = settings
        return options

    return {
        "Players": menu("sides", SIDES, SIDES.__getitem__),
        "Rules": menu("rules", (MOST_FOURS, FIRST_FOUR), lambda rules: rules.replace("-", " ")),
        "Slip": menu("slip", SLIPS, lambda p: f"{100 * p:g}% each way" if p else "none"),
        "Level": menu("level", LEVELS, str),
        "Algorithm": menu("algorithm", ALGORITHMS.values(), title_of),
        "Limit": menu("limit", LIMITS, str),
        "Heuristic": menu("evaluate", HEURISTICS, name_of),
    }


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
