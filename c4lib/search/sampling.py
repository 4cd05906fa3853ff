"""The bookkeeping of Monte Carlo tree search: its tree, its dice, its limits and its reports."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from numbers import Integral, Real
from random import Random
from typing import Any

from ..games.state import CHANCE, MIN, LimitError, Move, Path, State
from .deadline import Deadline, TimeUp
from .events import BackUp, Enter, Expand, Playout, Return, Select
from .mistakes import check_functions, check_request, checked_score, no_moves
from .odds import odds_of
from .run import Evaluate, Hook, Result, Run

LONGEST_PLAYOUT = 10_000  # moves
OUTCOMES = (-1, 0, 1)  # a loss, a draw and a win


class _Default(int):
    """A count that the caller did not give."""


THOUSAND = _Default(1000)  # so that seconds= alone is not cut short by a count


@dataclass(frozen=True)
class Sampled(Result):
    """A Result with each move's visits and mean score for MAX. `leaves` counts the simulations."""

    visits: Mapping[Move, int] = field(repr=False, hash=False)
    values: Mapping[Move, float] = field(repr=False, hash=False)


@dataclass(eq=False, slots=True)
class Tally:
    """A node of the search tree. `total` adds up the scores, for MAX, of the games through it."""

    path: Path
    state: State
    moves: Sequence[Move]
    children: dict[Move, Tally] = field(default_factory=dict)
    visits: int = 0
    total: float = 0


class Sampling:
    """One Monte Carlo search under way."""

    def __init__(
        self,
        state: State,
        simulations: int | None,
        seconds: float | None,
        exploration: float,
        playout: Evaluate | None,
        seed: int | None,
        hook: Hook | None,
    ) -> None:
        check_request(state)
        check_functions(playout=playout, hook=hook)
        self.deadline = Deadline(seconds)
        self.simulations = _how_many(simulations, seconds)
        if not (isinstance(exploration, Real) and 0 <= float(exploration) < inf):
            raise ValueError(f"exploration={exploration!r} is no weight; pass 0 or more")
        if seed is not None and not isinstance(seed, Integral | str):
            raise ValueError(f"seed={seed!r} is no seed; pass a whole number, or None")
        self.playout, self.hook = playout, hook
        # Only random() gives the same numbers in every version of Python.
        self.random = Random(int(seed) if isinstance(seed, Integral) else seed).random
        self.low, self.high, self.only_outcomes = inf, -inf, True  # of the scores so far
        self.run = Run(None, None, None, chance=True)  # it checks each node's moves
        self.root, self.nodes = Tally((), state, ()), 1

    def repeat(self, simulate: Callable[[], None]) -> Sampled:
        """Simulate until the count or the time is used up, and at least once."""
        root = self.root
        with self.run.witness.watching():
            root.moves = self._moves(root.state)
            if self.hook:
                self.hook(Enter((), root.state, tuple(root.moves)))
            with suppress(TimeUp):
                while root.visits < (self.simulations if root.moves else 1):
                    simulate()
                    if self.hook:
                        self.hook(BackUp((), *self.played))
                    self.deadline.check()
        tried = [move for move in root.moves if move in root.children]
        visits = {move: n for move in tried if (n := root.children[move].visits)}
        values = {move: root.children[move].total / n for move, n in visits.items()}
        if visits and root.state.turn != CHANCE:
            move = max(
                visits, key=lambda move: (visits[move], self.wins(root.children[move], root))
            )
            value = values[move]
        else:
            move, value = None, root.total / root.visits
        if self.hook:
            self.hook(Return((), value, move))
        return Sampled(value, move, self.nodes, root.visits, None, visits, values)

    def wins(self, child: Tally, parent: Tally) -> float:
        """The child's wins for the player who moves at its parent. A draw is half a win.

        With other scores, the lowest seen so far counts as a loss and the highest as a win.
        """
        low, high = (-1, 1) if self.only_outcomes else (self.low, self.high)
        wins = (child.total - low * child.visits) / (high - low or 1)
        return child.visits - wins if parent.state.turn == MIN else wins

    def select(self, node: Tally, move: Move, terms: Mapping[Move, tuple[float, float]]) -> Tally:
        if self.hook:
            self.hook(Select(node.path, move, tuple((m, *pair) for m, pair in terms.items())))
        return node.children[move]

    def expand(self, node: Tally, move: Move) -> Tally:
        state = node.state.play(move)
        child = node.children[move] = Tally((*node.path, move), state, self._moves(state))
        self.nodes += 1
        if self.hook:
            self.hook(Expand(child.path, state))
        return child

    def sample(self, node: Tally) -> Tally:
        """Let chance pick a child, which may be a new one."""
        move = self._by_the_odds(node.state, node.moves)
        return self.select(node, move, {}) if move in node.children else self.expand(node, move)

    def play_out(self, node: Tally) -> float:
        """The score of one game from this node to the end."""
        state, moves = node.state, list[Move]()
        if self.playout and node.moves:
            score = checked_score(self.playout(state), state)
        else:
            state = self._random_game(state, moves)
            score = checked_score(state.utility(), state)
        if not -inf < score < inf:
            raise ValueError(f"a game scored {score}, which has no mean; use finite scores")
        if score not in OUTCOMES:
            self.only_outcomes = False
        self.low, self.high = min(self.low, score), max(self.high, score)
        self.played = node.path, score
        if self.hook:
            self.hook(Playout(node.path, tuple(moves), state, score))
        return score

    def _random_game(self, state: State, played: list[Move]) -> State:
        random = self.random
        for _ in range(LONGEST_PLAYOUT):
            if state.is_over():
                return state
            if not (moves := tuple(state.moves())):
                raise no_moves(state)
            if state.turn == CHANCE:
                move = self._by_the_odds(state, moves)
            else:
                move = moves[int(random() * len(moves))]
            played.append(move)
            state = state.play(move)
        raise LimitError(
            f"a random game had not ended after {LONGEST_PLAYOUT:,} moves, so it may go in a "
            "circle; pass playout=, a function that scores a state"
        )

    def _by_the_odds(self, state: State, moves: Sequence[Move]) -> Move:
        left = self.random()
        for move, p in zip(moves, odds_of(state, moves), strict=True):
            if p:
                chosen, left = move, left - p
                if left < 0:
                    break
        return chosen

    def _moves(self, state: State) -> Sequence[Move]:
        return () if state.is_over() else self.run.moves(state)


def _how_many(simulations: Any, seconds: float | None) -> float:
    if seconds is not None and seconds < inf and (simulations is None or simulations is THOUSAND):
        return inf
    if not isinstance(simulations, Integral) or int(simulations) < 1:
        raise ValueError(f"simulations={simulations!r} is no count; pass 1 or more, or seconds=")
    return int(simulations)
