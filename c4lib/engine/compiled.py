"""The engine's two jobs done by the kernels."""

from __future__ import annotations

from collections.abc import Callable
from types import ModuleType
from typing import Any

from ..games.connect4 import Connect4
from ..games.heuristic import centre_first
from ..games.state import MAX
from ..games.tuned import tuned_heuristic
from ..search.run import Choice, Evaluate, Result
from .kernels.job import FIRST_BITS, Pause, new_job
from .kernels.table import grow
from .readable import cells_left
from .watch import Watch

SLICE = 100_000  # nodes between pauses: about a hundredth of a second


class Compiled:
    """One search under way, with a table of its own. `kernels` is the module for its job."""

    patience = 30_000_000  # nodes, for a search with neither a depth nor a time limit

    def __init__(self, root: Connect4, watch: Watch, kernels: ModuleType) -> None:
        self.root, self.watch, self.kernels = root, watch, kernels
        self.job, self.sign = new_job(root), 1 if root.turn is MAX else -1
        self.job["pause_at"] = SLICE

    @property
    def nodes(self) -> int:
        return int(self.job["nodes"])

    @property
    def leaves(self) -> int:
        return int(self.job["leaves"])

    def search(self, depth: int, evaluate: Evaluate) -> Choice:
        """Alpha-beta's value and move."""
        self._run(self.kernels.begin, self.root, evaluate is tuned_heuristic)
        value, worst = self.kernels.value, -self.kernels.INFINITY
        best, best_move = worst, None
        for move in centre_first(self.root):
            child = self.root.play(move)
            score = -self._run(value, child, cells_left(child), depth - 1, worst, -best)
            if score > best:
                best, best_move = score, move
        return self.sign * best, best_move

    def solve(self) -> Result:
        """The value of perfect play, and the most central move that keeps it."""
        score, move = self._run(self.kernels.solve, self.root)
        column = self.root.grid.centre_out[move]
        return Result(self.sign * score, column, self.nodes, self.leaves, None)

    def sprinter(self) -> Callable[[Connect4], Result | None]:
        """A solver for easy positions of the root's size and rules. It gives None for any other.

        Setting up a search takes far longer than solving one of those, so this keeps its table.
        """
        jobs, columns = new_job(self.root).base, self.root.grid.centre_out
        kernel = self.kernels.sprint.get_overload(self.kernels.sprint.signatures[0])

        def sprint(state: Connect4) -> Result | None:
            try:
                value, move, nodes, leaves = kernel(jobs, *state.bitboards())
            except Pause:
                return None
            return Result(value, columns[move], nodes, leaves, None)

        jobs["table"][0, : 2 << FIRST_BITS] = 0  # claim the memory now, and not during a sprint
        return sprint

    def _run(self, kernel: Callable[..., Any], state: Connect4, *arguments: int) -> Any:
        """Machine code cannot be interrupted, so it runs in slices.

        After a pause the search starts again, and the table takes it straight back to where it was.
        Slices slowly lengthen, so that it gets on even if the table is far too small.
        """
        first, second = state.bitboards()
        mine = first if state.turn is MAX else second
        while True:
            try:
                return kernel(self.job, mine, first | second, *arguments)
            except Pause:
                self.job["pause_at"] = self.nodes + SLICE + self.nodes // 5000
            self.watch(self.nodes)
            grow(self.job)
