"""Connect 4 in the notebook, against a computer that shows its reasons."""

from __future__ import annotations

from dataclasses import replace
from math import inf
from numbers import Real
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
from .playing.history import History, side_to_move
from .playing.reasons import Reasons
from .playing.recording import trace_of
from .playing.session import Session
from .playing.settings import (
    COMPUTER,
    HUMAN,
    LEVELS,
    Limit,
    Search,
    Settings,
    search_named,
    unwrapped,
)
from .playing.view import view_of, work_of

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
        if (level := str(level).lower()) not in LEVELS:
            raise ValueError(f"there is no level {level!r}; use one of: {', '.join(LEVELS)}")
        if seconds is not None and not (isinstance(seconds, Real) and 0 < seconds < inf):
            raise ValueError(f"seconds={seconds!r} is no time limit; pass a number above 0")
        search, limit = LEVELS[level][state.slip > 0]
        search = search if algorithm is None else search_named(algorithm)
        if simulations is None:
            simulations = unwrapped(search)[1].get("simulations")
        if (asked := Limit(depth, seconds, simulations)) != Limit():
            limit = asked
        sides = _sides(first, second, side_to_move(state))
        given = Settings(sides, state.rules, state.slip, search, limit, evaluate)
        _ = given.player  # which checks the rest
        given = replace(given, limit=limit.suiting(search))
        self._session = session = Session(History.leading_to(state), given, seed, self._publish)
        self._run, self._touched = running_cell(), False  # touched by a person, and not by code
        super().__init__(given=f"{state} {work_of(session)} {seed}")
        self.on_msg(self._heard)
        self._retire_earlier_boards()
        with session.lock:
            session.show(session.game)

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
        with (session := self._session).lock:
            if not session.humans_turn and not self.state.is_over():
                raise ValueError("it is the computer's turn; wait for its move")
            session.drop(column, session.stamp)
        return self.wait()

    def wait(self) -> Connect4:
        """The position, once the computer has finished thinking."""
        with self._session.lock:
            try:
                # Short waits, because on Windows a long one cannot be interrupted.
                while not self._session.lock.wait_for(lambda: not self._session.thinking, 0.1):
                    pass
            except KeyboardInterrupt:
                self._session.leave()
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
            self._heard(self, {"action": "leave"}, [])
            self._heard(self, {"action": "unstep"}, [])
        super().close()

    def __repr__(self) -> str:
        return f"Play({self.state!r})"

    def _retire_earlier_boards(self) -> None:
        """When a cell runs again, the board that it made before must not go on thinking."""
        cell, run = self._run
        for board in list(_boards):
            if board._run[0] == cell and board._run[1] != run:
                board._heard(self, {"action": "leave"}, [])
        _boards.add(self)

    def _heard(self, _: object, request: dict[str, Any], __: object) -> None:
        """A click or a key names a method of the session. A refusal goes on the board."""
        details = {**request}
        with (session := self._session).lock:
            self._touched |= (action := details.pop("action")) not in ("leave", "unstep")
            try:
                getattr(session, action)(**details)
            except ValueError as error:
                session.message = f"{str(error)[:1].upper()}{str(error)[1:]}."
                self._publish()

    def _publish(self) -> None:
        session, old, work = self._session, self.stepper, work_of(self._session)
        fresh = self._view["fresh"] if self._touched else work
        with self.hold_sync():
            self._view = view_of(session) | {
                "fresh": fresh,
                "work": work if self._touched else None,
            }
            self._progress, self.stepper = session.progress or (), session.stepper
        if old and old is not self.stepper:
            old.close()


def _sides(first: str | None, second: str | None, to_move: int) -> tuple[str, str]:
    """A side that is left out gets whoever the other has not."""
    for name, side in ("first", first), ("second", second):
        if side not in (HUMAN, COMPUTER, None):
            raise ValueError(f'{name}={side!r} is no player; use "{HUMAN}" or "{COMPUTER}"')
    if first is None and second is None:
        return (COMPUTER, HUMAN) if to_move else (HUMAN, COMPUTER)
    other = COMPUTER if HUMAN in (first, second) else HUMAN
    return first or other, second or other
