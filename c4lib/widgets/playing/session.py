"""A game in progress: what each button does, and when the computer moves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from threading import Condition
from time import perf_counter

from ...engine.review import Review, losing_move
from ...experiments.tournament import landing
from ...games.connect4 import Connect4
from ...games.heuristic import centre_first
from .background import Job, Printed
from .history import NAMES, History, Move, emptied
from .reasons import Reasons
from .settings import COMPUTER, HUMAN, Settings
from .thinking import Thinking, place

PACE = 0.45  # a reply waits until the disc before it has landed
WATCHING_PACE = 1.0  # computer against computer, at a speed that a class can follow
REVIEW_SECONDS, REVIEW_WITHOUT_THREADS = 20, 2


class Session:
    """Call its methods with `lock` held. Each change ends in a call to `changed`.

    There is one job at a time. Whatever alters the game cancels it, and a job checks under the
    lock that it is still wanted before it acts. So a late answer can never land on a new position.
    """

    def __init__(self, game: History, settings: Settings, seed: int, changed: Callable[[], object]):
        self.game, self.settings, self.seed, self.changed = game, settings, seed, changed
        self.lock = Condition()
        self.number = 1  # of the game, so that each has luck of its own
        self.stamp = 0  # counts changes, so that a click on an old picture can be told apart
        self.paused = self.watching
        self.message = ""
        self.printed = Printed()  # by a student's code, in the last search
        self.hint: Reasons | None = None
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

    def drop(self, column: int) -> None:
        if not self.game.state.is_over() and not self.humans_turn:
            raise ValueError("it is the computer's turn; wait for its move")
        self.paused = False
        self._play(column)

    def earlier(self) -> History | None:
        """Where undo leads: the last position in which a person had the move."""
        game = self.game
        while game.played:
            game = game.back()
            if self._is_human(game) or self.watching:
                return game
        return None

    def undo(self) -> None:
        if game := self.earlier():
            self.paused = self.watching
            self.show(game)

    def redo(self) -> None:
        game = self.game
        while game.undone:
            game = game.forward()
            if self._is_human(game) or self.watching:
                break
        if game is not self.game:
            self.paused = self.watching
            self.show(game)

    def new_game(self, state: Connect4 | None = None) -> None:
        old = self.game.state.move_string
        self.number += 1
        self.paused = self.watching
        game = History.leading_to(emptied(self.game.state) if state is None else state)
        self.show(game, f"The game before this one was {old}." if old else "")

    def change(self, settings: Settings) -> None:
        if settings.sides != self.settings.sides:
            self.paused = False
        self.settings = settings
        self.show(self.game)

    def change_rules(self, rules: str, slip: float) -> None:
        game, before = self.game.under(rules, slip), self.game.state
        if level := self.settings.level(before.slip):
            self.settings = self.settings.at_level(level, slip)
        cut = len(game.played) < len(self.game.played)
        note = f"Under these rules the game ended sooner. It was {before.move_string}."
        self.show(game, note if cut and before.move_string else "")

    def pause(self, paused: bool = True) -> None:
        self.paused = paused
        self.show(self.game)

    def ask(self) -> None:
        """Think now: a hint on a person's turn, and a single move on a paused computer's."""
        if not self.job and not self.game.state.is_over():
            self.message = ""
            self._think(pace=0)

    def stop(self) -> None:
        """Act on the deepest search that has finished."""
        if thinking := self.thinking:
            self.paused = self.watching
            if thinking.hurry():
                return
            stuck, latest = thinking.job.stuck_at(), thinking.latest
            note = f"Stopped, so it used the search to {latest.effort}." if latest else ""
            note = note or "Stopped before any search had finished."
            if stuck:
                note = f"{stuck.name} hung: it did not return ({place(stuck)}). {note}"
            self._act(thinking, note)
        elif self.job:
            self.cancel()
            self.changed()

    def retire(self) -> None:
        """Stop all thinking and play nothing, as nobody is looking at this board any more."""
        if self.job:
            self.paused = True
            self.cancel()
            self.changed()

    def show(self, game: History, message: str = "") -> None:
        """Go to a position, and start whatever should happen there."""
        self.cancel()
        self.game, self.message, self.hint, self.review = game, message, None, None
        self.stamp += 1
        if game.state.is_over():
            self._start(Job(), lambda job: self._look_back(job, game.state))
        elif not self.humans_turn and not self.paused:
            self._think(WATCHING_PACE if self.watching else PACE)
        else:
            self.changed()

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
        self.job, self.thinking, self.progress = None, None, None
        self.lock.notify_all()

    def _is_human(self, game: History) -> bool:
        return self.settings.sides[game.side] != COMPUTER

    def _play(self, aim: int, reasons: Reasons | None = None, message: str = "") -> None:
        after = landing(self.game.state, aim, f"{self.seed} {self.number}")
        self.show(self.game.then(Move(int(aim), after, reasons)), message)

    def _start(self, job: Job, work: Callable[[Job], object]) -> None:
        self.job, self.progress = job, (0, "")
        self.changed()
        job.start(lambda: work(job))

    def _report(self, job: Job, progress: tuple[float, str] | None) -> None:
        with self.lock:
            job.check()
            self.progress = progress
            self.changed()

    def _think(self, pace: float) -> None:
        def work(job: Job) -> None:
            began = perf_counter()
            thinking.run()
            self._report(job, None)
            job.rest(pace - (perf_counter() - began))
            with self.lock:
                job.check()
                self.paused |= self.watching and not job.threaded  # or it would never let go
                self._act(thinking)

        job = Job()
        state, seed = self.game.state, f"{self.seed} {self.number} {len(self.game.played)}"
        thinking = Thinking(state, self.settings, job, lambda *p: self._report(job, p), seed)
        self.thinking, self.printed = thinking, thinking.printed
        self._start(job, work)

    def _act(self, thinking: Thinking, note: str = "") -> None:
        reasons, message = thinking.latest, thinking.fault or note
        self.cancel()
        if self.humans_turn:
            self.hint, self.message = reasons, message
            self.changed()
        else:
            aim = reasons.move if reasons else centre_first(self.game.state)[0]
            self._play(aim, reasons, message)

    def _look_back(self, job: Job, state: Connect4) -> None:
        began = perf_counter()
        seconds = REVIEW_SECONDS if job.threaded else REVIEW_WITHOUT_THREADS

        def progress(nodes: int) -> None:
            self._report(job, ((perf_counter() - began) / seconds, "looking for the losing move"))

        review = losing_move(state, seconds=seconds, progress=progress)
        with self.lock:
            job.check()
            self.cancel()
            self.review = replace(review, message=_by_colour(review.message))
            self.changed()


def _by_colour(text: str) -> str:
    return text.replace("The first player", NAMES[0]).replace("The second player", NAMES[1])
