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
from ..search.deadline import check_seconds
from ..search.run import Evaluate, Order, Result


class _Usual(int):
    """A default, which can be told from the same number when it is given."""


FOUR = _Usual(4)


@dataclass(frozen=True, repr=False)
class Player:
    """`Player("mine", evaluate=my_heuristic, depth=3)`, or `Player("mine", my_alphabeta)`.

    `mcts` takes `simulations` or `seconds`, and uses no depth and no heuristic. With `seconds` and
    no `depth`, `iterative_deepening` and `fast_search` go as deep as they can. Where discs slip, a
    search that knows no chance nodes plans as if they did not.
    """

    name: str
    search: Callable[..., Any] = alphabeta
    _: KW_ONLY
    evaluate: Evaluate = tuned_heuristic
    depth: int = FOUR
    order: Order | None = centre_first
    seconds: float | None = None
    simulations: int | None = None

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
        simulations = 1 if self.simulations is None else self.simulations
        for field, number in ("depth", self.depth), ("simulations", simulations):
            if not isinstance(number, Integral) or int(number) < 1:
                raise ValueError(f"{field}={number!r} leaves no move to choose; pass 1 or more")
        check_seconds(self.seconds)
        # Reading the parameters also refuses a function that cannot be called as a search.
        for field in {"seconds", "simulations"} - self._parameters:
            if getattr(self, field) is not None:
                raise ValueError(
                    f"{name_of(self.search)} takes no {field}=; mcts takes seconds or simulations, "
                    "and iterative_deepening takes seconds"
                )

    def choose(self, state: Connect4, seed: int = 0) -> int:
        """The column to aim at. The seed is for a search that plays random games."""
        move = self.think(state, seed=seed).move
        if move is None or move not in state.moves():
            raise ValueError(f"the search chose {move!r}; the open columns are {state.moves()}")
        return int(move)

    def think(self, state: Connect4, **changes: Any) -> Result:
        """Search. `changes` are options for this once, such as `depth=2` or a `hook`."""
        options = self._limits | {"evaluate": self.evaluate, "order": self.order} | changes
        depth = options.pop("depth", None)
        arguments = () if self._samples else (depth,)
        return self._search(self.sees(state), *arguments, **self._understood(options))

    @cached_property
    def _limits(self) -> dict[str, Any]:
        depth = None if self.seconds is not None and self.depth is FOUR else int(self.depth)
        limits = {"depth": depth, "seconds": self.seconds, "simulations": self.simulations}
        return {name: limit for name, limit in limits.items() if limit is not None}

    def sees(self, state: Connect4) -> Connect4:
        """The position as this player searches it."""
        return state if not state.slip or self.knows_chance else variant(state, slip=0)

    @cached_property
    def knows_chance(self) -> bool:
        """Whether the search finds that a disc aimed at column 4 lands there 6 times in 10."""
        if self._samples:  # random games land discs by their odds
            return True
        try:
            found = self._search(Connect4(slip=0.2), 1, evaluate=lambda s: int(s.last_move == 4))
        except Exception:
            return False
        return isclose(found.value, 0.6)

    @cached_property
    def _search(self) -> Callable[..., Result]:
        return as_search(self.search)

    @property
    def _samples(self) -> bool:
        return "simulations" in self._parameters

    def _understood(self, options: dict[str, Any]) -> dict[str, Any]:
        """Each search gets the options that it names: the engine, say, takes no `order`."""
        return {name: value for name, value in options.items() if name in self._parameters}

    @cached_property
    def _parameters(self) -> frozenset[str]:
        return frozenset(signature(self._search).parameters)

    def __repr__(self) -> str:
        options = self._understood({"evaluate": name_of(self.evaluate)} | self._limits)
        shown = "".join(f", {name}={value}" for name, value in options.items())
        return f"Player({self.name!r}, {name_of(self.search)}{shown})"


def name_of(function: Callable[..., Any]) -> str:
    inner = function.func if isinstance(function, partial) else function
    return str(getattr(inner, "__name__", type(inner).__name__))
