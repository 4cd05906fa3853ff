"""Why the computer chose its move: what its search proved, and the line that it expects."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from ...experiments.entrant import Player
from ...games.connect4 import Connect4
from ...games.state import CHANCE, MAX
from ...search.events import Enter, Event, Leaf, MemoHit, Return
from ...search.odds import expectation, odds_of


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
    depth: int
    move: int
    value: float
    columns: Mapping[int, Proved]
    nodes: int
    seconds: float
    shallower: tuple[int, ...] = ()  # the nodes of the rounds before, from depth 1
    notes: tuple[str, ...] = ()
    out_of_time: bool = False  # the next round was started, and not finished

    @property
    def line(self) -> tuple[int, ...]:
        return (self.move, *self.columns.get(self.move, Proved()).line)

    def __repr__(self) -> str:
        search = f"{self.player.name} to depth {self.depth}"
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
        self._path: list[_Open] = []

    def __call__(self, event: Event) -> None:
        if type(event) is Leaf:
            proved = Proved(event.value, event.value)
        elif type(event) is Enter:
            self._path.append(_Open(event.state, event.moves))
            return
        elif type(event) is MemoHit:
            proved = Proved(event.lower, event.upper)
        elif type(event) is Return:
            node = self._path.pop()
            proved = _averaged(node) if node.state.turn is CHANCE else _best(node)
            if not event.path:
                self.columns = node.children
        else:
            return
        if self._path:
            self._path[-1].children[event.path[-1]] = proved

    def share_done(self) -> float:
        """A rough measure of progress, as if every move's subtree were the same size."""
        share, weight = 0.0, 1.0
        for node in self._path[:4]:
            weight /= max(len(node.moves), 1)
            share += weight * len(node.children)
        return share


def _best(node: _Open) -> Proved:
    read = node.children
    if not read:
        return Proved()
    unread = len(read) < len(node.moves)
    if node.state.turn is MAX:
        move = max(read, key=lambda move: read[move].lower)
        upper = inf if unread else max(child.upper for child in read.values())
        return Proved(read[move].lower, upper, (move, *read[move].line))
    move = min(read, key=lambda move: read[move].upper)
    lower = -inf if unread else min(child.lower for child in read.values())
    return Proved(lower, read[move].upper, (move, *read[move].line))


def _averaged(node: _Open) -> Proved:
    odds = odds_of(node.state, node.moves)
    outcomes = [node.children.get(move, Proved()) for move in node.moves]
    lowers, uppers, lines = zip(*outcomes, strict=True)
    lower = -inf if -inf in lowers else expectation(odds, lowers)
    upper = lower if uppers == lowers else inf if inf in uppers else expectation(odds, uppers)
    likeliest = odds.index(max(odds))
    return Proved(lower, upper, (node.moves[likeliest], *lines[likeliest]))
