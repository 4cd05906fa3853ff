"""Keeping an eye on a long search: its time limit, its progress, and notices to the user."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from math import inf
from time import perf_counter
from typing import Any

from ..search.deadline import check_seconds

Progress = Callable[[int], object]

REPORT_EVERY = 0.1  # seconds between calls of progress(nodes)
QUIET_FOR = 1.0  # seconds before the default progress line appears


class TimeUp(Exception):
    """Unwinds the search that is under way."""


class Watch:
    """A search calls this often with its node count. Whatever it raises stops the search."""

    def __init__(self, seconds: float | None, progress: Progress | None) -> None:
        check_seconds(seconds)
        if progress is not None and not callable(progress):
            raise ValueError(f"progress={progress!r} is no function; pass one that takes a count")
        self.progress, self.reported, self.max_nodes = progress, -inf, inf
        self.deadline = inf if seconds is None else perf_counter() + seconds

    def __call__(self, nodes: int) -> None:
        now = perf_counter()
        if self.progress and now >= self.reported + REPORT_EVERY:
            self.reported = now
            self.progress(nodes)
        if now >= self.deadline or nodes > self.max_nodes:
            raise TimeUp

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Time spent in this block is not counted against the limit."""
        start = perf_counter()
        yield
        self.deadline += perf_counter() - start


@contextmanager
def progress_line(seconds: float) -> Iterator[Progress]:
    """A line that appears once a solve has run for a while, and is wiped when it ends."""
    start, shown = inf, ""
    limit = "" if seconds == inf else f" of at most {float(seconds):g}"
    write: Callable[[str], object] | None = None

    def show(nodes: int) -> None:
        nonlocal start, write, shown
        start = min(start, perf_counter())  # from the first report, so compiling does not count
        if (spent := perf_counter() - start) >= QUIET_FOR:
            write = write or _notebook_line() or _terminal_line
            shown = f"Solving: {nodes:,} positions in {spent:.0f} s{limit}"
            write(shown)

    try:
        yield show
    finally:
        if write:
            write(" " * len(shown))


@cache
def say_once(notice: str) -> None:
    if write := _notebook_line():
        write(notice)
    else:
        warnings.warn(notice, RuntimeWarning, stacklevel=2)


def _terminal_line(text: str) -> None:
    print(text, end="\r", file=sys.stderr, flush=True)


def _notebook_line() -> Callable[[str], object] | None:
    """In a notebook, a way to write one line under the cell.

    The line is an empty output that is then updated. It depends on the machine and is no result
    of the cell, and nbval, which compares results, passes over updates.
    """
    ipython: Any = sys.modules.get("IPython")
    if not (ipython and hasattr(ipython.get_ipython(), "kernel")):
        return None
    line = ipython.display.display(display_id=True)
    return lambda text: line.update({"text/plain": text} if text.strip() else {}, raw=True)
