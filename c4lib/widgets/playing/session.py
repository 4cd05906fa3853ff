"""A game in progress: what each button does, and when the computer moves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from threading import Condition
from time import perf_counter
from typing import Any

from ...engine.review import Review, losing_move
from ...experiments.tournament import landing
from ...games.connect4 import Connect4
from ...games.heuristic import centre_first
from ...games.variants import variant
from ..stepper import Stepper
from .background import Job, Printed
from .history import History, Move, emptied, side_to_move
from .reasons import Reasons
from .recording import trace_of
from .settings import HUMAN, Settings, menus
from .thinking import Thinking, describe

PACE = 0.45  # a reply waits until the disc before it has landed
WATCHING_PACE = 1.0  # computer against computer, at a speed that a class can follow
REVIEW_SECONDS, REVIEW_WITHOUT_THREADS = 20, 2


class Session:
    """Call its methods with `lock` held. Each change ends in a call to `changed`.

    There is one job at a time. Whatever alters the game cancels it, and a job checks under the
    lock that it is still wanted before it acts. So a late answer can never land on a new position.
    """

    def __init__(self, game: History, given: Settings, seed: int, changed: Callable[[], object]):
        self.game, self.settings, self.seed, self.changed = game, given, seed, changed
        self.given, self.first_board = given, game.start
        self.lock = Condition()
        self.number = 1  # of the game, so that each has luck of its own
        self.stamp = 0  # counts changes, so that a click on an old picture can be told apart
        self.paused = self.watching
        self.message = ""
        self.printed = Printed()  # by a student's code, in the last search
        self.hint: Reasons | None = None
        self.stepper: Stepper | None = None  # of `reasons`
        self.review: Review | None = None
        self.job: Job | None = None
        self.thinking: Thinking | None = None
        self.progress: tuple[float, str] | None = None  # the share done, and a line to show

    @property
    def watching(self) -> bool:
        return HUMAN not in self.settings.sides

    @property
    def humans_turn(self) -> bool:
        return self._is_human(self.game) and not self.game.state.is_over()

    @property
    def reasons(self) -> Reasons | None:
        """The hint, or else the reasons for the computer's last move."""
        recent = (move.reasons for move in reversed(self.game.played[-2:]))
        return self.hint or next(filter(None, recent), None)

    def next_stop(self, direction: int) -> History | None:
        """Where undo (-1) or redo (1) leads: to a person's turn, or else to the last move."""
        game = self.game
        while 0 <= game.now + direction <= len(game.moves):
            game = replace(game, now=game.now + direction)
            if self._is_human(game) or self.watching or game.now == len(game.moves):
                return game
        return None

    # What the page can ask for

    def drop(self, column: int, stamp: int) -> None:
        """A click counts only on the position that the person saw, and only on their turn."""
        if stamp == self.stamp and (self.humans_turn or self.game.state.is_over()):
            self.paused = False
            self._play(column)

    def undo(self, direction: int = -1) -> None:
        if game := self.next_stop(direction):
            self.paused = self.watching
            self.show(game)

    def redo(self) -> None:
        self.undo(1)

    def new(self, moves: str = "") -> None:
        old = self.game.state
        state = Connect4.parse(moves, width=old.width, height=old.height, rules=old.rules)
        game = History.leading_to(variant(state, slip=old.slip))
        self.number += 1
        self.paused = self.watching
        self.show(
            game, f"The game before this one was {old.move_string}." if old.move_string else ""
        )

    def choose(self, menu: str, option: str) -> None:
        game, old = self.game, self.settings
        new = self.settings = menus(old, self.given)[menu].get(option, old)
        self.paused &= new.sides == old.sides
        if (new.rules, new.slip) != (old.rules, old.slip):
            game = self._replayed(game.start, game.discs)
        moves = self.game.state.move_string
        note = f"Under these rules the game ended sooner. It was {moves}."
        self.show(game, note if moves and game.now < self.game.now else "")

    def restore(self, work: dict[str, Any]) -> None:
        """Go back to what the browser stored. An option that is no longer on offer is left out."""
        for menu, option in work["menus"].items():
            self.settings = menus(self.settings, self.given)[menu].get(option, self.settings)
        start = emptied(self.first_board) if work["fromEmpty"] else self.first_board
        self.paused = self.watching
        self.show(self._replayed(start, work["discs"]))

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self.show(self.game)

    def ask(self) -> None:
        """Think now: a hint on a person's turn, and a single move on a paused computer's."""
        if not self.job and not self.game.state.is_over():
            self.message = ""
            self._think(pace=0)

    def stop(self) -> None:
        """Act on the deepest search that has finished."""
        if not (thinking := self.thinking):
            return self.leave()
        self.paused = self.watching
        if note := thinking.stop():
            self._act(thinking, note)

    def leave(self) -> None:
        """Stop all work, and play nothing."""
        if self.job:
            self.paused = not self.humans_turn
            self._end_job()
            self.changed()

    def step(self) -> None:
        """Open the tree behind `reasons`. The computer waits, since its move would close it."""

        def draw() -> tuple[Stepper | None, str]:
            try:
                return Stepper(trace_of(reasons, job.check)), ""
            except Exception as error:
                return None, describe(error)

        def opened(outcome: tuple[Stepper | None, str]) -> None:
            self.stepper, self.message = outcome
            self._carry_on()

        if (latest := self.reasons) is not None:
            self._end_job()
            reasons, job, self.paused = latest, Job(), not self.humans_turn
            self._start(job, draw, opened, "drawing the tree")

    def unstep(self) -> None:
        self.stepper = None
        self.changed()

    # What happens next

    def show(self, game: History, message: str = "") -> None:
        """Go to a position, and start whatever should happen there."""
        self._end_job()
        self.game, self.message = game, message
        self.hint = self.stepper = self.review = None
        self.stamp += 1
        self._carry_on()

    def _carry_on(self) -> None:
        if self.game.state.is_over() and not self.review:
            self._look_back()
        elif not self.humans_turn and not self.paused:
            self._think(WATCHING_PACE if self.watching else PACE)
        else:
            self.changed()

    def _is_human(self, game: History) -> bool:
        return self.settings.sides[side_to_move(game.state)] == HUMAN

    def _replayed(self, start: Connect4, discs: list[list[int]]) -> History:
        start = variant(start, rules=self.settings.rules, slip=self.settings.slip)
        return History(start).after(discs)

    def _play(self, aim: int, reasons: Reasons | None = None, message: str = "") -> None:
        after = landing(self.game.state, aim, f"{self.seed} {self.number}")
        self.show(self.game.then(Move(int(aim), after, reasons)), message)

    def _start(
        self, job: Job, work: Callable[[], Any], then: Callable[[Any], object], text: str
    ) -> None:
        """`work` runs without the lock. If its answer is still wanted, `then` gets it."""

        def run() -> None:
            answer = work()
            with self.lock:
                job.check()
                self._end_job()
                then(answer)

        self.job, self.progress = job, (0, text)
        self.changed()
        job.start(run)

    def _report(self, job: Job, progress: tuple[float, str] | None) -> None:
        with self.lock:
            job.check()
            self.progress = progress
            self.changed()

    def _end_job(self) -> None:
        if self.job:
            self.job.cancel()
        self.job, self.thinking, self.progress = None, None, None
        self.lock.notify_all()

    def _think(self, pace: float) -> None:
        def think() -> Thinking:
            thinking.run()
            self._report(job, None)
            job.rest(began + pace - perf_counter())
            return thinking

        job, began, seed = Job(), perf_counter(), f"{self.seed} {self.number} {self.game.now}"
        thinking = Thinking(
            self.game.state, self.settings, job, lambda *p: self._report(job, p), seed
        )
        self.thinking, self.printed = thinking, thinking.printed
        self._start(job, think, self._act, "thinking")

    def _act(self, thinking: Thinking, note: str = "") -> None:
        reasons, message = thinking.latest, thinking.fault or note
        self.paused |= self.watching and not thinking.job.threaded  # or it would never let go
        if self.humans_turn:
            self._end_job()
            self.hint, self.message = reasons, message
            self.unstep()
        else:
            aim = reasons.move if reasons else centre_first(self.game.state)[0]
            self._play(aim, reasons, message)

    def _look_back(self) -> None:
        def progress(nodes: int) -> None:
            self._report(job, ((perf_counter() - began) / seconds, text))

        def found(review: Review) -> None:
            self.review = review
            self.changed()

        job, began, state, text = (
            Job(),
            perf_counter(),
            self.game.state,
            "looking for the losing move",
        )
        seconds = REVIEW_SECONDS if job.threaded else REVIEW_WITHOUT_THREADS
        self._start(
            job, lambda: losing_move(state, seconds=seconds, progress=progress), found, text
        )
