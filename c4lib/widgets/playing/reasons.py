"""Why the computer chose its move: what its search proved, and the line that it expects."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from ...experiments.entrant import Player
from ...games.connect4 import Connect4
from ...games.state import CHANCE, MAX
from ...search.events import Deeper, Enter, Event, Leaf, MemoHit, Return
from ...search.odds import odds_of
from ...search.run import Result
from ...tracing.proof import proved

TOP_LEVELS = 3  # of the tree, which are recorded while the search runs


class Proved(NamedTuple):
    """A position is worth from `lower` to `upper`, as MAX sees it, if play follows `line`."""

    lower: float = -inf
    upper: float = inf
    line: tuple[int, ...] = ()  # with a slip, each aim is followed by its likeliest landing


@dataclass(frozen=True, repr=False)
class Reasons:
    """One finished search. `state` is the position as the player searched it."""

    player: Player
    state: Connect4
    depth: int  # 0 for Monte Carlo, which has none
    result: Result
    columns: Mapping[int, Proved]  # for Monte Carlo, the mean scores
    seconds: float
    seed: str = ""  # of its random games
    top: tuple[Event, ...] = ()  # the events of the top levels
    notes: tuple[str, ...] = ()
    out_of_time: bool = False  # the next round was started, and not finished

    @property
    def move(self) -> Any:
        return self.result.move

    @property
    def value(self) -> float:
        return self.result.value

    @property
    def nodes(self) -> int:
        return self.result.nodes

    @property
    def visits(self) -> Mapping[int, int]:
        """For Monte Carlo, how many simulations began with each column."""
        return getattr(self.result, "visits", {})

    @property
    def line(self) -> tuple[int, ...]:
        return (self.move, *self.columns.get(self.move, Proved()).line)

    @property
    def effort(self) -> str:
        return f"{self.result.leaves:,} simulations" if self.visits else f"depth {self.depth}"

    def __repr__(self) -> str:
        search = f"{self.player.name} {'with' if self.visits else 'to'} {self.effort}"
        return f"<Reasons: {search} chose column {self.move}, worth {self.value}>"


@dataclass(slots=True)
class _Open:
    state: Any
    moves: tuple[int, ...]
    children: dict[int, Proved] = field(default_factory=dict)


class Follower:
    """A hook that backs up what the leaves prove, keeping only the path that the search is on.

    It never takes a returned value on trust: under pruning that may be only a bound.
    """

    def __init__(self) -> None:
        self.columns: dict[int, Proved] = {}
        self.top: list[Event] = []  # each subtree below the top levels is one Deeper event
        self._path: list[_Open] = []

    def __call__(self, event: Event) -> None:
        level = len(event.path)
        if level < TOP_LEVELS or (level == TOP_LEVELS and isinstance(event, Leaf | MemoHit)):
            self.top.append(event)
        if type(event) is Leaf:
            found = Proved(event.value, event.value)
        elif type(event) is Enter:
            self._path.append(_Open(event.state, event.moves))
            return
        elif type(event) is MemoHit:
            found = Proved(event.lower, event.upper)
        elif type(event) is Return:
            node = self._path.pop()
            found = _backed_up(node)
            if level == 0:
                self.columns = node.children
            elif level == TOP_LEVELS:
                self.top.append(Deeper(event.path, node.state, event.value, *found[:2]))
        else:
            return
        if self._path:
            self._path[-1].children[event.path[-1]] = found

    def share_done(self) -> float:
        """A rough measure of progress, as if every move's subtree were the same size."""
        share, weight = 0.0, 1.0
        for node in self._path[:4]:
            weight /= max(len(node.moves), 1)
            share += weight * len(node.children)
        return share


def _backed_up(node: _Open) -> Proved:
    """What a node's children prove of it. Its line goes by the best move, or the likeliest."""
    turn, children = node.state.turn, [node.children.get(move, Proved()) for move in node.moves]
    odds = odds_of(node.state, node.moves) if turn is CHANCE else ()
    appeal = odds or [child.lower if turn is MAX else -child.upper for child in children]
    best = appeal.index(max(appeal))
    lower, upper = proved(turn, [child[:2] for child in children], odds)
    return Proved(lower, upper, (node.moves[best], *children[best].line))
