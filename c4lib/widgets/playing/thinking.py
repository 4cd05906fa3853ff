"""Choosing a move one depth at a time, so that there is an answer whenever it is stopped."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from math import inf
from time import perf_counter

from ...checking.calling import is_search
from ...checking.guard import in_library
from ...engine.choose import why_slow
from ...engine.fast import fast_search
from ...experiments.entrant import Player, name_of
from ...experiments.tournament import discs_in
from ...games.connect4 import Connect4
from ...games.heuristic import WIN, centre_first
from ...games.state import MAX
from ...search.run import Result
from .background import Abandoned, Job
from .reasons import Follower, Proved, Reasons
from .settings import HEURISTICS, Limit, Settings, preset, title_of

Report = Callable[[float, str], object]  # the share done, and a line to show

REPORT_EVERY = 0.15  # seconds
WITHOUT_THREADS = 5  # seconds: with no threads there is no Stop button, so this is the most
MAX_WATCHED = 5_000  # nodes


class _TimeUp(Abandoned):
    pass


class Thinking:
    """One decision. `latest` is the answer of the deepest round so far."""

    def __init__(self, state: Connect4, settings: Settings, job: Job, report: Report) -> None:
        self.state, self.settings, self.job, self.report = state, settings, job, report
        self.latest: Reasons | None = None
        self.fault = ""  # what went wrong in the student's code, if anything did

    def run(self) -> None:
        player = self.settings.player()
        try:
            self._deepen(player, self.settings.limit)
        except (Exception, SystemExit) as error:
            search, limit = preset("medium", self.state.slip)
            self.fault = f"{describe(error)} The computer used its usual search for this move."
            self.latest = None
            self._deepen(Player(title_of(search), search), limit)

    def _deepen(self, player: Player, limit: Limit) -> None:
        with self.job.interrupting():  # the first calls of a student's code may never return
            seen, notes = player.sees(self.state), self._notes(player)
        cells_left = seen.width * seen.height - discs_in(seen)
        self._last = min(limit.depth or cells_left, cells_left)
        self._seconds = limit.seconds or inf
        if not self.job.threaded:
            self._seconds = min(self._seconds, WITHOUT_THREADS)
        if player.search is fast_search:
            self.report(0, "starting the compiled engine")
            fast_search(seen, 2, evaluate=player.evaluate)  # compiling is not thinking time
        self._began = self._reported = perf_counter()
        counts: list[int] = []
        for depth in range(1, self._last + 1):
            self._depth = depth
            began, self._leaves, self._follower = perf_counter(), 0, Follower()
            try:
                search = self._compiled if player.search is fast_search else self._readable
                with self.job.interrupting() if depth == 1 else nullcontext():
                    result, columns = search(player, seen)
            except _TimeUp:
                assert self.latest is not None
                self.latest = replace(self.latest, out_of_time=True)
                return
            if result.move not in seen.moves():
                raise ValueError(f"{player.name} chose {result.move!r}, which is no open column.")
            found = (result.move, result.value, columns, result.nodes, perf_counter() - began)
            self.latest = Reasons(player, seen, depth, *found, tuple(counts), notes)
            counts.append(result.nodes)
            if limit.seconds and player.evaluate in HEURISTICS and abs(result.value) > WIN:
                return  # the end is in sight, and more time would change nothing

    def _readable(self, player: Player, state: Connect4) -> tuple[Result, dict[int, Proved]]:
        def evaluate(leaf: Connect4) -> float:
            self._leaves += 1
            self._tick()
            return player.evaluate(leaf)

        think = partial(player.think, state, depth=self._depth, evaluate=evaluate)
        if is_search(player.search):
            return think(hook=self._follower), self._follower.columns
        # A student's search is watched line by line, which only a small one has time for.
        result = think()
        if result.nodes <= MAX_WATCHED:
            think(hook=self._follower)
        return result, self._follower.columns

    def _compiled(self, player: Player, state: Connect4) -> tuple[Result, dict[int, Proved]]:
        """The engine has no hook. So it is asked about each column, and then along the line."""

        def ask(position: Connect4, depth: int) -> Result:
            self._tick()
            result = player.think(position, depth=depth, progress=lambda nodes: self._tick())
            self._leaves += result.leaves
            return result

        below = {move: ask(state.play(move), self._depth - 1) for move in centre_first(state)}
        best = (max if state.turn is MAX else min)(below, key=lambda move: below[move].value)
        line, position, reply = [], state.play(best), below[best].move
        while reply is not None:
            line.append(reply)
            position = position.play(reply)
            reply = ask(position, self._depth - 1 - len(line)).move
        columns = {move: Proved(result.value, result.value) for move, result in below.items()}
        columns[best] = columns[best]._replace(line=tuple(line))
        nodes = 1 + sum(result.nodes for result in below.values())
        return replace(below[best], move=best, nodes=nodes), columns

    def _tick(self) -> None:
        """Called at every leaf: give up if asked to, and now and then say how far it has got."""
        self.job.check()
        now = perf_counter()
        if self.latest and now - self._began > self._seconds:
            raise _TimeUp
        if now - self._reported > REPORT_EVERY:
            self._reported = now
            # Each round costs about as much as all those before it, twice over.
            by_depth = 3.0 ** (self._depth - 1 - self._last) * (1 + 2 * self._follower.share_done())
            share = max(by_depth, (now - self._began) / self._seconds)
            self.report(min(share, 1), f"depth {self._depth}: {self._leaves:,} leaves scored")

    def _notes(self, player: Player) -> tuple[str, ...]:
        notes = []
        if self.state.slip and not player.knows_chance:
            notes.append(
                f"{player.name} knows no chance nodes, so it planned as if discs never slip. "
                "expectiminimax allows for them."
            )
        if self.settings.algorithm is fast_search and self.settings.player().search != fast_search:
            name = name_of(self.settings.evaluate)
            notes.append(f"{name} is not compiled, so the readable alpha-beta searched instead.")
        if player.search is fast_search and (slow := why_slow(self.state)):
            notes.append(slow)
        if not self.job.threaded:
            notes.append(f"With no threads here, a search gets {WITHOUT_THREADS} seconds at most.")
        return tuple(notes)


def describe(error: BaseException) -> str:
    """An error in a sentence, with its place if that is in the student's own code."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not in_library(frame.filename)]
    text = str(error).rstrip(".")
    if not theirs:
        return f"The search failed: {text}."
    frame = theirs[-1]
    place = f"line {frame.lineno}" + (f": {frame.line}" if frame.line else "")
    return f"{frame.name} raised {type(error).__name__}{': ' * bool(text)}{text} ({place})."
