"""Connect 4 in the notebook, against a computer that shows its reasons."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any
from weakref import WeakSet

from ipywidgets import DOMWidget, widget_serialization
from traitlets import Dict, Instance, Tuple

from ..draw.boards import board_scene
from ..draw.stepping import DOM
from ..games.connect4 import Connect4
from ..games.tuned import tuned_heuristic
from ..games.variants import variant
from ..search.run import Evaluate
from ..tracing.trace import Trace
from .base import Widget, bundle, running_cell
from .playing.background import Job
from .playing.history import History, emptied, side_to_move
from .playing.menus import chosen_in, menus
from .playing.reasons import Reasons
from .playing.recording import trace_of
from .playing.session import Session
from .playing.settings import (
    COMPUTER,
    HUMAN,
    Limit,
    Search,
    Settings,
    preset,
    samples,
    search_named,
    unwrapped,
)
from .playing.thinking import describe
from .playing.view import view_of

_VIEW = "keys.js", "link.js", "play_board.js", "play_controls.js", "play_reasons.js", "play.js"
_boards: WeakSet[Play] = WeakSet()


class Play(Widget):
    """A board to play on. Everything given here can also be changed on the board.

    `start` is a position, a move string or a picture; `rules` and `slip` override its own.
    `first` and `second` are "human" or "computer". By default the person has the next move.
    `level` is "easy", "medium", "hard", "expert" or "master". It sets whatever is left out of:
      `algorithm`: a name such as "alpha-beta", "mcts" or "compiled alpha-beta", or a function;
      `depth` (for mcts, `simulations`) and `seconds`: the search stops at the first that it meets.
    `evaluate` scores an unfinished position as MAX sees it. `seed` decides all luck.
    """

    use = "play"
    _esm = DOM + bundle(*_VIEW)
    _css = bundle("link.css", "play.css")
    _view = Dict().tag(sync=True)
    _progress = Tuple().tag(sync=True)
    stepper = Instance(DOMWidget, allow_none=True).tag(sync=True, **widget_serialization)

    def __init__(
        self,
        start: Connect4 | str = "",
        *,
        rules: str | None = None,
        slip: float | None = None,
        first: str | None = None,
        second: str | None = None,
        level: str = "medium",
        algorithm: Search | str | None = None,
        depth: int | None = None,
        seconds: float | None = None,
        simulations: int | None = None,
        evaluate: Evaluate = tuned_heuristic,
        seed: int = 0,
    ) -> None:
        state = variant(start, rules=rules, slip=slip)
        search, limit = preset(level, state.slip)
        search = search if algorithm is None else search_named(algorithm)
        if simulations is not None and not samples(search):
            raise ValueError("simulations= is for Monte Carlo search; pass algorithm=mcts too")
        if simulations is None and samples(search):
            simulations = unwrapped(search)[1].get("simulations")
        if (asked := Limit(depth, seconds, simulations)) != Limit():
            limit = asked
        self._given = Settings(_sides(first, second, side_to_move(state)), search, limit, evaluate)
        game = History.leading_to(state)
        self._start, self._run = game.start, running_cell()
        self._session = Session(game, self._given, seed, self._publish)
        self._opening: Job | None = None
        self._opened_on: object = None  # the game and the reasons that the stepper is about
        self._touched = False  # by a person, and not by code
        super().__init__(given=f"{state} {self._work()} {seed}")
        self.on_msg(self._heard)
        self._retire_earlier_boards()
        self._do(self._session.show, game)

    @property
    def state(self) -> Connect4:
        """The position on the board."""
        return self._session.game.state

    @property
    def reasons(self) -> Reasons | None:
        """The search behind the hint, or behind the computer's last move."""
        return self._session.reasons

    def drop(self, column: int) -> Connect4:
        """Play a column from code, wait for the computer's reply, and return the position."""
        self.wait()
        self._do(self._session.drop, column)
        return self.wait()

    def wait(self) -> Connect4:
        """The position, once the computer has finished thinking."""
        with self._session.lock:
            try:
                # Short waits, because on Windows a long one cannot be interrupted.
                while not self._session.lock.wait_for(lambda: not self._session.thinking, 0.1):
                    pass
            except KeyboardInterrupt:
                self._session.retire()
                raise
            return self.state

    def trace(self) -> Trace:
        """The search in `reasons`, recorded. Of a very large one, only the top levels."""
        if (reasons := self.reasons) is None:
            raise ValueError("the computer has not searched yet; make a move or ask for a hint")
        return trace_of(reasons)

    def still(self) -> str:
        """The position, under the scores that are on the board."""
        view = self._view
        scores = view["reasons"]["scores"] if view["scoresShown"] else []
        notes = {column: score["text"] for column, score in enumerate(scores, 1) if score}
        return board_scene(self.state, notes=notes)._repr_svg_()

    def close(self) -> None:
        if hasattr(self, "_touched"):
            self._do(self._session.cancel)
            self._close_stepper()
        super().close()

    def __repr__(self) -> str:
        return f"Play({self.state!r})"

    def _do(self, action: Callable[..., object], *arguments: Any) -> None:
        with self._session.lock:
            action(*arguments)

    def _retire_earlier_boards(self) -> None:
        """When a cell runs again, the board that it made before must not go on thinking."""
        cell, run = self._run
        for board in list(_boards):
            if board._run[0] == cell and board._run[1] != run:
                board._do(board._session.retire)
        _boards.add(self)

    def _heard(self, _: object, request: dict[str, Any], __: object) -> None:
        """A click or a key. A refusal goes on the board, since nobody would see a traceback."""
        session = self._session
        actions: dict[str, Callable[[], object]] = {
            "drop": lambda: self._clicked(request["column"], request["stamp"]),
            "undo": session.undo,
            "redo": session.redo,
            "ask": session.ask,
            "stop": session.stop,
            "pause": lambda: session.pause(request["paused"]),
            "new": session.new_game,
            "resume": lambda: self._resume(request["moves"]),
            "choose": lambda: self._choose(request["menu"], request["option"]),
            "restore": lambda: self._restore(request["work"]),
            "leave": session.retire,
            "step": self._open_stepper,
            "unstep": self._close_stepper,
        }
        with session.lock:
            self._touched |= request["action"] != "leave"
            try:
                actions[request["action"]]()
            except ValueError as error:
                self._say(f"{str(error)[:1].upper()}{str(error)[1:]}.")

    def _clicked(self, column: int, stamp: int) -> None:
        """A click counts only on the position that the person saw, and only on their turn."""
        session = self._session
        if stamp == session.stamp and (session.humans_turn or self.state.is_over()):
            session.drop(column)

    def _resume(self, text: str) -> None:
        now = self.state
        self._session.new_game(
            Connect4.parse(text, rules=now.rules, slip=now.slip, width=now.width, height=now.height)
        )

    def _choose(self, label: str, option: str) -> None:
        for menu in menus(self._session, self._given):
            if menu.label == label and option in menu.options:
                menu.apply(menu.options[option])

    def _work(self) -> dict[str, Any]:
        """The game and the menus, in the form that the browser stores."""
        game = self._session.game
        return {
            "discs": [[move.aim, move.after.last_move] for move in game.played],
            "fromEmpty": not any(game.start.bitboards()),
            "menus": {m.label: m.shown()["chosen"] for m in menus(self._session, self._given)},
        }

    def _restore(self, work: dict[str, Any]) -> None:
        session, start = self._session, emptied(self._start) if work["fromEmpty"] else self._start
        for _ in range(2):  # the limits on offer depend on the algorithm
            session.settings, rules, slip = chosen_in(menus(session, self._given), work["menus"])
        session.paused = session.watching
        session.show(History(start).under(rules, slip).after(work["discs"]))

    def _open_stepper(self) -> None:
        from .stepper import Stepper

        def work() -> None:
            try:
                stepper, message = Stepper(trace_of(reasons, job.check)), ""
            except Exception as error:
                stepper, message = None, describe(error)
            with session.lock:
                job.check()
                self.stepper, self._opening = stepper, None
                self._say(message)

        session, job = self._session, Job()
        if (latest := session.reasons) is not None:
            reasons = latest
            self._close_stepper()
            if session.watching:
                session.pause()
            self._opening, self._opened_on = job, (session.game, session.reasons)
            self._say("")
            job.start(work)

    def _close_stepper(self) -> None:
        if self._opening:
            self._opening.cancel()
        old, self.stepper, self._opening = self.stepper, None, None
        if old:
            old.close()

    def _say(self, message: str) -> None:
        self._session.message = message
        self._publish()

    def _publish(self) -> None:
        session = self._session
        if self._opened_on != (session.game, session.reasons):
            self._close_stepper()
        if not self._touched:
            self._fresh = self._work()
        with self.hold_sync():
            self._view = view_of(session) | {
                "menus": [menu.shown() for menu in menus(session, self._given)],
                "opening": bool(self._opening),
                "fresh": self._fresh,
                "work": self._work() if self._touched else None,
            }
            self._progress = session.progress or ()


def _sides(first: str | None, second: str | None, to_move: int) -> tuple[str, str]:
    """A side that is left out gets whoever the other has not."""
    if first is None and second is None:
        return (COMPUTER, HUMAN) if to_move else (HUMAN, COMPUTER)
    other = COMPUTER if HUMAN in (first, second) else HUMAN
    return other if first is None else first, other if second is None else second
