"""A player of Connect 4: a search, a heuristic and a depth."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, partial
from inspect import signature
from math import isclose
from numbers import Integral
from typing import Any

from ..checking.players import as_search
from ..games.connect4 import Connect4
from ..games.heuristic import board_score, centre_first, heuristic
from ..games.tuned import tuned_heuristic
from ..games.variants import variant
from ..search.alphabeta import alphabeta
from ..search.run import Evaluate, Order, Result


@dataclass(frozen=True, repr=False)
class Player:
    """`Player("mine", evaluate=my_heuristic, depth=3)`, or `Player("mine", my_alphabeta)`.

    Where discs slip, a search that knows no chance nodes plans as if they did not.
    """

    name: str
    search: Callable[..., Any] = alphabeta
    _: KW_ONLY
    evaluate: Evaluate = tuned_heuristic
    depth: int = 4
    order: Order | None = centre_first

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip():
            raise ValueError(
                f'{self.name!r} is no name; give one first, as in Player("mine", evaluate=f)'
            )
        for field in ("search", "evaluate"):
            if not callable(given := getattr(self, field)):
                raise ValueError(f"{field}={given!r} is no function; pass one, without calling it")
        if self.search in (tuned_heuristic, heuristic, board_score):
            name = name_of(self.search)
            raise ValueError(f"{name} is a heuristic, not a search; pass it as evaluate={name}")
        if not isinstance(self.depth, Integral) or self.depth < 1:
            raise ValueError(f"depth={self.depth!r} leaves no move to choose; pass 1 or more")
        _ = self._search  # a function that cannot be called as a search is refused now

    def choose(self, state: Connect4) -> int:
        """The column to aim at."""
        move = self.think(state).move
        if move is None or move not in state.moves():
            raise ValueError(f"the search chose {move!r}; the open columns are {state.moves()}")
        return int(move)

    def think(self, state: Connect4, **changes: Any) -> Result:
        """Search. `changes` are options for this once, such as `depth=2` or a `hook`."""
        options = {"depth": self.depth, "evaluate": self.evaluate, "order": self.order, **changes}
        depth = options.pop("depth")
        return self._search(self.sees(state), depth, **self._understood(options))

    def sees(self, state: Connect4) -> Connect4:
        """The position as this player searches it."""
        return state if not state.slip or self.knows_chance else variant(state, slip=0)

    @cached_property
    def knows_chance(self) -> bool:
        """Whether the search finds that a disc aimed at column 4 lands there 6 times in 10."""
        try:
            found = self._search(Connect4(slip=0.2), 1, evaluate=lambda s: int(s.last_move == 4))
        except Exception:
            return False
        return isclose(found.value, 0.6)

    @cached_property
    def _search(self) -> Callable[..., Result]:
        return as_search(self.search)

    def _understood(self, options: dict[str, Any]) -> dict[str, Any]:
        """The engine has a move order of its own, and takes no other."""
        return {name: value for name, value in options.items() if name in self._parameters}

    @cached_property
    def _parameters(self) -> frozenset[str]:
        return frozenset(signature(self._search).parameters)

    def __repr__(self) -> str:
        search, evaluate = name_of(self.search), name_of(self.evaluate)
        return f"Player({self.name!r}, {search}, evaluate={evaluate}, depth={self.depth})"


def name_of(function: Callable[..., Any]) -> str:
    inner = function.func if isinstance(function, partial) else function
    return str(getattr(inner, "__name__", type(inner).__name__))
