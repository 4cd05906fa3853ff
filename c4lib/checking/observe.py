"""One call of a student's function, with notes on all that it did."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from inspect import unwrap
from itertools import groupby
from math import inf
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..games.adapters import frozen
from ..games.state import MIN, LimitError, Path, State
from .calling import Student, number
from .guard import CodeLine, Guard
from .roles import Root
from .spy import Spy, Watch

Window = tuple[float | None, float | None]
MAX_NOTES, MAX_LINES = 100_000, 3_000_000  # a node takes about three notes
NO_LIMIT = 1000  # the depth that stands for "to the end"


class Note(NamedTuple):
    """A question put to a state, or a call or return of a function that was handed one."""

    kind: str  # "moves", "utility", "estimate", "twin", "call" or "return"
    path: Path
    state: State
    value: Any  # the answer; at a call, the arguments by name
    line: CodeLine | None
    time: int  # how many lines had run by then
    window: Window = (None, None)  # their α and β
    outer: Window = (None, None)  # at a call, those of the caller


@dataclass
class Observation:
    """`stopped` is a Guard's verdict. `line` is where it was stopped, or where it raised."""

    notes: list[Note] = field(default_factory=list)
    returned: Any = None
    error: BaseException | None = None
    stopped: str | None = None
    line: CodeLine | None = None
    lines: list[tuple[str, int]] = field(default_factory=list)  # each file and line run, in order
    recursive: set[CodeType] = field(default_factory=set)
    changed: bool = False  # it left the game's own position different from how it was given

    def of(self, *kinds: str) -> list[Note]:
        return [note for note in self.notes if note.kind in kinds]

    @property
    def reach(self) -> int:
        """How many moves down it got."""
        return max((len(note.path) for note in self.notes), default=0)

    @property
    def samples(self) -> bool:
        """Whether it keeps coming back to the same leaves, as a Monte Carlo search does."""
        runs = groupby(note.path for note in self.of("utility", "moves"))
        ends = {note.path for note in self.of("utility")}
        return max(Counter(path for path, _ in runs if path in ends).values(), default=0) > 6

    def last_pass(self) -> Observation:
        """Of a function that searches the whole tree several times, as iterative deepening does."""
        starts: dict[tuple[Path, CodeType], int] = {}
        for index, note in reversed(list(enumerate(self.notes))):
            if note.kind == "call" and note.line and note.line.code in self.recursive:
                if (note.path, note.line.code) in starts:
                    start = min((len(path), at) for (path, _), at in starts.items())[1]
                    last = replace(self, notes=self.notes[start:])
                    tops = [{note.path[:1] for note in each.notes} - {()} for each in (self, last)]
                    return last if tops[0] == tops[1] else self
                starts[note.path, note.line.code] = index
        return self

    def reads(self) -> dict[Path, Note]:
        """The nodes that it scored, in order, less any that it estimated only to sort the moves."""
        notes = self.of("utility", "estimate")
        above = {note.path[:length] for note in notes for length in range(len(note.path))}
        if not any(note.path in above for note in notes):
            return {note.path: note for note in notes}
        searchers = self.recursive | {note.line.code for note in self.of("moves") if note.line}
        searched = {n.path for n in self.of("call") if n.line and n.line.code in searchers}
        searched -= above
        last = {note.path: note for note in notes if note.path in searched}
        return {note.path: note for note in notes if last.get(note.path) is note}


def root_of(student: Student, state: Any, depth: int | None, watch: Watch) -> tuple[Spy, Root]:
    """The state to watch, and what to call the function with."""
    watch.endless, watch.horizon = depth is None, None if student.takes("depth") else depth
    spy, game = Spy(state, watch), getattr(state, "game", None)
    position = state.copy() if student.own_positions else spy
    return spy, Root(position, NO_LIMIT if depth is None else depth, state.turn == MIN, game)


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
    spy, root = root_of(student, state, depth, watch)
    kind = _RulesObserver if student.own_positions and root.game else _Observer
    observer = kind(student, patience, calls)
    observer.begin(spy, root)
    guard, seen = observer.guard, observer.seen
    guard.forbidden = forbidden
    try:
        seen.returned = guard.run(lambda: student.call(root))
    except (Exception, SystemExit) as error:
        seen.error, seen.line = error, guard.blame(error)
    watch.listener = None
    seen.changed = kind is _RulesObserver and frozen(root.position) != frozen(state.position)  # type: ignore[attr-defined]
    if guard.verdict:
        seen.stopped, seen.line = guard.verdict, guard.line
    return seen


class _Observer:
    """Follows a function that is handed spies."""

    def __init__(self, student: Student, patience: int, calls: int) -> None:
        self.guard = Guard(student.function, patience, calls, self.stepped)
        self.patience = patience
        self.seen = Observation(recursive=set(student.recursive))
        self.reached: set[Path] = set()
        self.states: dict[FrameType, Spy] = {}
        self.bounds: dict[CodeType, list[str]] = {}  # the names of each function's α and β
        self.raising: FrameType | None = None

    def begin(self, spy: Spy, root: Root) -> None:
        spy._watch.listener = self.asked

    def spy_for(self, argument: Any) -> Spy | None:
        return argument if type(argument) is Spy else None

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
            self._called(frame, _arguments(frame))
        elif event == "return" and frame in self.states:
            spy = self.states.pop(frame)
            if frame is not self.raising:  # an exception also ends a call with a "return"
                self._note(event, spy, argument, self._window(frame))
        self.raising = frame if event == "exception" else None

    def _first_spy(self, given: dict[str, Any]) -> Spy | None:
        return next(filter(None, map(self.spy_for, given.values())), None)

    def _called(self, frame: FrameType, given: dict[str, Any]) -> None:
        code = frame.f_code
        if spy := self._first_spy(given):
            if code not in self.bounds:
                self.bounds[code] = _bounds(code, given)
            if code not in self.seen.recursive and any(f.f_code is code for f in self.states):
                self.seen.recursive.add(code)
            caller = next(reversed(self.states), None)
            self.states[frame] = spy
            self._note("call", spy, given, self._window(frame), self._window(caller))

    def _note(self, kind: str, spy: Spy, value: Any, *windows: Window) -> None:
        line, time = self.guard.here(), len(self.seen.lines)
        self.seen.notes.append(Note(kind, spy._path, spy._real, value, line, time, *windows))

    def _window(self, frame: FrameType | None) -> Window:
        if frame is None or not (names := self.bounds[frame.f_code]):
            return None, None
        variables = frame.f_locals
        return number(variables.get(names[0])), number(variables.get(names[1]))


class _RulesObserver(_Observer):
    """Follows a function that is handed a game's own positions.

    A position is known by its contents, since the function may make moves in place.
    """

    def begin(self, spy: Spy, root: Root) -> None:
        names = "result actions utility terminal terminal_test player to_move".split()  # noqa: SIM905
        rules = {name: unwrap(getattr(root.game, name, print)) for name in names}
        self.rules = {r.__code__: name for name, r in rules.items() if hasattr(r, "__code__")}
        self.guard.also = self.rules
        self.root, self.kind = spy, type(root.position)
        self.nearby: dict[Path, dict[Hashable, Spy]] = {}  # each node and its children
        self.inside: FrameType | None = None  # the call of a rule, whose insides are no search

    def spy_for(self, argument: Any) -> Spy | None:
        if not isinstance(argument, self.kind):
            return None
        here = next(reversed(self.states.values()), self.root)
        if here._path not in self.nearby:
            spies = [*map(here.play, here._real.moves()), here]
            self.nearby[here._path] = {frozen(spy._real.position): spy for spy in spies}  # type: ignore[attr-defined]
        return self.nearby[here._path].get(frozen(argument))

    def stepped(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "call" and not self.inside and frame.f_code in self.rules:
            self.inside = frame
            if (rule := self.rules[frame.f_code]) in ("actions", "utility"):
                self.guard.frames.pop()  # the note belongs to the line that asked
                self._ruled(rule, self._first_spy(_arguments(frame)))
                self.guard.frames.append(frame)
        if self.inside:
            frame.f_trace_lines = False
            self.inside = None if event == "return" and frame is self.inside else self.inside
            return
        if event == "return" and frame.f_code in self.seen.recursive:  # it may score for itself
            self._ruled("utility", self.states.get(frame))
        super().stepped(frame, event, argument)

    def _ruled(self, rule: str, spy: Spy | None) -> None:
        if spy and rule == "actions":
            self.asked("moves", spy, spy._real.moves())
        elif spy and spy._real.is_over():
            self.asked("utility", spy, spy._real.utility())


def _arguments(frame: FrameType) -> dict[str, Any]:
    code, variables = frame.f_code, frame.f_locals
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return {name: variables.get(name) for name in names}


def _bounds(code: CodeType, given: dict[str, Any]) -> list[str]:
    """Which variables are α and β: by their names, or else by holding infinities at first."""
    for names in ["alpha", "beta"], ["α", "β"]:
        if set(names) <= {*code.co_varnames, *code.co_cellvars}:
            return names
    if type(given.get("a")) is type(given.get("b")) is float:
        return ["a", "b"]
    infinite = [name for name, v in given.items() if type(v) is float and abs(v) == inf]
    return sorted(infinite, key=given.__getitem__) if len(infinite) == 2 else []
