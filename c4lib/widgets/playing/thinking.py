"""Choosing a move in such a way that there is an answer whenever it is stopped."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from numbers import Real
from typing import Any

from ...checking.calling import is_search
from ...checking.guard import Guard, in_library
from ...engine.choose import why_slow
from ...engine.fast import fast_search
from ...experiments.entrant import Player, name_of
from ...experiments.tournament import discs_in
from ...games.connect4 import Connect4
from ...games.heuristic import WIN, centre_first, final_score
from ...games.tuned import tuned_heuristic
from ...search.deadline import Deadline, deepen
from ...search.events import BackUp, Event
from ...search.minimax import minimax
from ...search.run import Evaluate, Result
from .background import Job, Printed
from .reasons import Follower, Proved, Reasons
from .settings import HEURISTICS, Settings, samples, unwrapped

Report = Callable[[float, str], object]  # the share done, and a line to show

REPORT_EVERY = 0.15  # seconds
WITHOUT_THREADS = 5  # seconds: with no threads there is no Stop button, so this is the most
MAX_LINES = 1_000_000  # and one call of a student's heuristic may run this many lines
MAX_WATCHED = 5_000  # nodes


class Thinking:
    """One decision. `latest` is the answer of the deepest round so far."""

    def __init__(
        self, state: Connect4, settings: Settings, job: Job, report: Report, seed: str = ""
    ) -> None:
        self.state, self.settings, self.job, self.report = state, settings, job, report
        self.seed, self.printed, self.player = seed, Printed(), settings.player
        self.latest: Reasons | None = None
        self.fault = ""  # what went wrong in the student's code, if anything did
        self._hurried, self._leaves = False, 0

    def run(self) -> None:
        try:
            with self.printed.listening():
                (self._sample if samples(self.player.search) else self._deepen)()
        except (Exception, SystemExit) as error:
            self.fault = f"{describe(error)} The computer used its usual search for this move."
            self.settings = self.settings.having(level="medium", evaluate=tuned_heuristic)
            self.latest, self.player = None, self.settings.player
            self._deepen()
        if self.latest and not self.job.threaded and self._deadline.spent > WITHOUT_THREADS:
            note = f"With no Stop button here, a search gets {WITHOUT_THREADS} seconds at most."
            self.latest = replace(self.latest, notes=(*self.latest.notes, note))

    def stop(self) -> str:
        """Says what came of it; or nothing, if an answer will follow after this simulation."""
        asked_before, self._hurried = self._hurried, True
        if samples(self.player.search) and not asked_before:
            return ""
        stuck, latest = self.job.stuck_at(), self.latest
        hung = f"{stuck.name} hung: it did not return ({_place(stuck)}). " if stuck else ""
        if latest:
            return f"{hung}Stopped, so it used the search to {latest.effort}."
        return f"{hung}Stopped before any search had finished."

    def _start_clock(self) -> Deadline:
        limits = self.settings.limit.seconds, None if self.job.threaded else WITHOUT_THREADS
        self._deadline, self._reported = Deadline(min(filter(None, limits), default=None)), 0.0
        return self._deadline

    def _sample(self) -> None:
        def count(event: Event) -> None:
            if type(event) is BackUp:
                self._leaves += 1
                deadline.seconds = 0 if self._hurried else deadline.seconds
                self._tick()

        most, deadline = self.settings.limit.simulations or 10**9, self._start_clock()
        result: Any = self.player.think(self.state, simulations=most, seed=self.seed, hook=count)
        means = {move: Proved(mean, mean) for move, mean in result.values.items()}
        self.latest = Reasons(self.player, self.state, 0, result, means, deadline.spent, self.seed)

    def _deepen(self) -> None:
        def search_to(depth: int) -> Reasons:
            began, self._depth, self._leaves, self._follower = deadline.spent, depth, 0, Follower()
            search = self._compiled if player.search is fast_search else self._readable
            result = search(seen)
            if result.move not in seen.moves():
                raise ValueError(f"{player.name} chose {result.move!r}, which is no open column.")
            columns, top = self._follower.columns, tuple(self._follower.top)
            seconds = deadline.spent - began
            return Reasons(player, seen, depth, result, columns, seconds, top=top, notes=notes)

        player, limit = self.player, self.settings.limit
        seen, notes = player.sees(self.state), self._notes()
        cells_left = seen.width * seen.height - discs_in(seen)
        self._last = min(limit.depth or cells_left, cells_left)
        if player.search is fast_search:
            self.report(0, "starting the compiled engine")
            fast_search(seen, 2, evaluate=player.evaluate)  # compiling is not thinking time
        deadline = self._start_clock()
        for _, reasons in deepen(search_to, deadline, self._last):
            self.latest = reasons
            if limit.seconds and abs(reasons.value) > WIN:
                break  # the end is in sight, and more time would change nothing
        if self.latest:
            self.latest = replace(self.latest, out_of_time=deadline.ran_out)

    def _readable(self, state: Connect4) -> Result:
        def evaluate(leaf: Connect4) -> float:
            self._leaves += 1
            self._tick()
            return score(leaf)

        player = self.player
        stoppable = self.job.threaded or unwrapped(player.evaluate)[0] in HEURISTICS
        score = by_the_rules(player.evaluate if stoppable else _limited(player.evaluate), player)
        think = partial(player.think, state, depth=self._depth, evaluate=evaluate)
        if is_search(player.search):
            return think(hook=self._follower)
        # A student's search is watched line by line, which only a small one has time for.
        result = think()
        if result.nodes <= MAX_WATCHED:
            think(hook=self._follower)
        return result

    def _compiled(self, state: Connect4) -> Result:
        """The engine has no hook. So it is asked about each column, and then along the line."""

        def ask(position: Connect4) -> Result:
            self._tick()
            found = ask_engine(self.player, position, end, self._tick)
            self._leaves += found.leaves
            nodes.append(found.nodes)
            return found

        end, nodes, follower = discs_in(state) + self._depth, [1], self._follower
        result: Any = minimax(
            state, 1, evaluate=lambda child: ask(child).value, order=centre_first, hook=follower
        )
        whole = Result(result.value, result.move, sum(nodes), self._leaves, self._depth)
        line, position = [], state.play(result.move)
        while (reply := ask(position).move) is not None:
            line.append(reply)
            position = position.play(reply)
        follower.columns[result.move] = Proved(result.value, result.value, tuple(line))
        return whole

    def _tick(self, nodes: int = 0) -> None:
        """Called very often: give up if asked to, and now and then say how far it has got."""
        self.job.check()
        self._deadline.check()
        if (spent := self._deadline.spent) - self._reported > REPORT_EVERY:
            self._reported, (share, text) = spent, self._how_far()
            self.report(min(max(share, spent / self._deadline.seconds), 1), text)

    def _how_far(self) -> tuple[float, str]:
        if samples(self.player.search):
            most = self.settings.limit.simulations or inf
            return self._leaves / most, f"{self._leaves:,} simulations"
        # Each round costs about twice as much as all those before it.
        share = 3.0 ** (self._depth - 1 - self._last) * (1 + 2 * self._follower.share_done())
        return share, f"depth {self._depth}: {self._leaves:,} leaves scored"

    def _notes(self) -> tuple[str, ...]:
        player, notes = self.player, []
        if self.state.slip and not player.knows_chance:
            notes.append(
                f"{player.name} knows no chance nodes, so it planned as if discs never slip. "
                "expectiminimax allows for them."
            )
        if player.search is not self.settings.algorithm:
            name = name_of(player.evaluate)
            notes.append(f"{name} is not compiled for this game, so plain alpha-beta searched.")
        if player.search is fast_search and (slow := why_slow(self.state)):
            notes.append(slow)
        return tuple(notes)


def ask_engine(
    player: Player, position: Connect4, end: int, progress: Callable[[int], object]
) -> Result:
    """The compiled search from `position`, down to where the board holds `end` discs."""
    # When every leaf is a finished game, the rules must score it, as tuned_heuristic does.
    full = end >= position.width * position.height
    evaluate = tuned_heuristic if full else player.evaluate
    return fast_search(position, end - discs_in(position), evaluate=evaluate, progress=progress)


def by_the_rules(evaluate: Evaluate, player: Player) -> Evaluate:
    """The rules score a finished game, whatever the heuristic, and no estimate is worth a win."""
    low, high = unwrapped(player.search)[1].get("bounds", (-inf, inf))  # star1 allows no others

    def score(state: Connect4) -> Any:
        if state.is_over():
            return max(low, min(final_score(state), high))
        estimate: Any = evaluate(state)
        if isinstance(estimate, Real) and abs(float(estimate)) >= WIN:
            return WIN - 1 if float(estimate) > 0 else 1 - WIN
        return estimate

    return score


def _limited(evaluate: Evaluate) -> Evaluate:
    """With no Stop button, only a count of its lines can end a heuristic's endless loop."""

    def limited(state: Connect4) -> Any:
        guard = Guard(evaluate, MAX_LINES, sys.getrecursionlimit())
        score = guard.run(lambda: evaluate(state))
        if guard.verdict:
            raise ValueError(f"{name_of(evaluate)} hung at {guard.line}")
        return score

    return limited


def describe(error: BaseException) -> str:
    """An error in a sentence, with its place if that is in the student's own code."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not in_library(frame.filename)]
    text = str(error).rstrip(".")
    if not theirs:
        return f"The search failed: {text}."
    frame = theirs[-1]
    return f"{frame.name} raised {type(error).__name__}{': ' * bool(text)}{text} ({_place(frame)})."


def _place(frame: traceback.FrameSummary) -> str:
    return f"line {frame.lineno}" + (f": {frame.line}" if frame.line else "")
