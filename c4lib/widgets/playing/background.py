"""Work that must not keep the kernel from hearing the Stop button."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from types import FrameType
from typing import Any

from ...checking.guard import in_library


class Abandoned(BaseException):
    """Unwinds a search. It is no Exception, so a student's `except Exception` lets it through."""


class Job:
    """Runs in a thread of its own or, where there are none (as in a browser's Python), at once."""

    def __init__(self) -> None:
        self.threaded = True
        self._cancelled = Event()

    def start(self, work: Callable[[], object]) -> None:
        def run() -> None:
            try:
                work()
            except Abandoned:
                return

        try:
            Thread(target=run, name="c4lib Play", daemon=True).start()
        except RuntimeError:
            self.threaded = False
            run()

    def cancel(self) -> None:
        """The work ends at its next `check`. Nobody waits for it."""
        self._cancelled.set()

    def check(self) -> None:
        if self._cancelled.is_set():
            raise Abandoned

    def rest(self, seconds: float) -> None:
        if self.threaded and seconds > 0:
            self._cancelled.wait(seconds)
        self.check()

    @contextmanager
    def interrupting(self) -> Iterator[None]:
        """Check at every line of a student's code. That is slow, but can end an endless loop."""

        def at_each_line(frame: FrameType, *_: object) -> Any:
            if in_library(frame.f_code.co_filename):
                return None  # a library may be holding a lock, or be half imported
            self.check()
            return at_each_line

        earlier = sys.gettrace()
        sys.settrace(at_each_line)
        try:
            yield
        finally:
            sys.settrace(earlier)
