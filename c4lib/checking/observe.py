"""One call of a student's function, with notes on all that it did."""

from __future__ import annotations

from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..games.state import LimitError, Path, State
from .calling import Student, number
from .guard import Guard, Line
from .spy import Spy, Watch

Window = tuple[float | None, float | None]
MAX_NOTES, MAX_LINES = 100_000, 3_000_000  # a node takes about three notes


class Note(NamedTuple):
    """A question put to a state, or a call or return of a function that was handed one."""

    kind: str  # "moves", "utility", "estimate", "call" or "return"
    path: Path
    state: State
    value: Any
    line: Line | None
    time: int  # how many lines had run by then
    window: Window = (None, None)  # their `alpha` and `beta`
    outer: Window = (None, None)  # at a call, those of the caller


@dataclass
class Observation:
    """`stopped` is a Guard's verdict. `line` is where it was stopped, or where it raised."""

    notes: list[Note] = field(default_factory=list)
    returned: Any = None
    error: BaseException | None = None
    stopped: str | None = None
    line: Line | None = None
    lines: list[tuple[str, int]] = field(default_factory=list)  # each file and line run, in order

    def of(self, *kinds: str) -> list[Note]:
        return [note for note in self.notes if note.kind in kinds]

    def reads(self) -> dict[Path, Note]:
        """The nodes that it scored, in order, less any that it estimated only to sort the moves."""
        notes = self.of("utility", "estimate")
        above = {note.path[:length] for note in notes for length in range(len(note.path))}
        if not any(note.path in above for note in notes):
            return {note.path: note for note in notes}
        searchers = {note.line.code for note in self.of("moves") if note.line}
        searched = {n.path for n in self.of("call") if n.line and n.line.code in searchers}
        searched -= above
        last = {note.path: note for note in notes if note.path in searched}
        return {note.path: note for note in notes if last.get(note.path) is note}


def observe(
    student: Student,
    state: State,
    depth: int | None,
    watch: Watch,
    *,
    patience: int,
    calls: int,
    forbidden: CodeType | None = None,
) -> Observation:
    """Stop it after `patience` lines that reach no new node, or `calls` calls deep."""
    observer = _Observer(student, patience, calls)
    guard, seen = observer.guard, observer.seen
    guard.forbidden, watch.listener = forbidden, observer.asked
    try:
        seen.returned = guard.run(lambda: student.call(student.spy(state, depth, watch), depth))
    except (Exception, SystemExit) as error:
        seen.error, seen.line = error, guard.blame(error)
    if guard.verdict:
        seen.stopped, seen.line = guard.verdict, guard.line
    return seen


class _Observer:
    def __init__(self, student: Student, patience: int, calls: int) -> None:
        self.guard = Guard(student.function, patience, calls, self.stepped)
        self.patience = patience
        self.seen = Observation()
        self.reached: set[Path] = set()
        self.states: dict[FrameType, Spy] = {}
        self.raising: FrameType | None = None

    def asked(self, member: str, spy: Spy, answer: Any) -> None:
        if len(self.seen.notes) > MAX_NOTES or len(self.seen.lines) > MAX_LINES:
            raise LimitError("the search is too long to follow step by step; pass a smaller depth")
        if spy._path not in self.reached:
            self.reached.add(spy._path)
            self.guard.limit = self.guard.lines + self.patience
        self._note(member, spy, answer)

    def stepped(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "line":
            self.seen.lines.append((frame.f_code.co_filename, frame.f_lineno))
        elif event == "call":
            for name in frame.f_code.co_varnames[: frame.f_code.co_argcount]:
                if type(spy := frame.f_locals.get(name)) is Spy:
                    caller = next(reversed(self.states), None)
                    self.states[frame] = spy
                    self._note(event, spy, None, _window(frame), _window(caller))
                    break
        elif event == "return" and frame in self.states:
            spy = self.states.pop(frame)
            if frame is not self.raising:  # an exception also ends a call with a "return"
                self._note(event, spy, argument, _window(frame))
        self.raising = frame if event == "exception" else None

    def _note(self, kind: str, spy: Spy, value: Any, *windows: Window) -> None:
        line, time = self.guard.here(), len(self.seen.lines)
        self.seen.notes.append(Note(kind, spy._path, spy._real, value, line, time, *windows))


def _window(frame: FrameType | None) -> Window:
    names = frame.f_locals if frame else {}
    return number(names.get("alpha")), number(names.get("beta"))
