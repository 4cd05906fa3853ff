"""Keeping an eye on a long search: its time limit and its progress."""

from __future__ import annotations

from collections.abc import Callable
from math import inf

from ..search.deadline import Deadline, TimeUp
from ..support.progress import progress as line

Progress = Callable[[int], object]

REPORT_EVERY = 0.1  # seconds between calls of progress(nodes)
QUIET_FOR = 1.0  # seconds before a search with no `progress` of its own shows a line


class Watch(Deadline):
    """A search calls this often with its node count. Whatever it raises stops the search.

    Use it in a `with` block, which wipes the line of progress at its end.
    """

    max_nodes = inf
    earlier = 0  # the nodes of searches that it has watched before this one
    stage = ""  # for the line of progress, such as "depth 12, "
    _reported = -inf

    def __init__(self, seconds: float | None, progress: Progress | None, label: str) -> None:
        super().__init__(seconds)
        if progress is not None and not callable(progress):
            raise ValueError(f"progress={progress!r} is no function; pass one that takes a count")
        self.progress, self._line = progress or self._show, line(None, label, delay=QUIET_FOR)

    def __call__(self, nodes: int) -> None:
        if self.spent >= self._reported + REPORT_EVERY:
            self._reported = self.spent
            self.progress(self.earlier + nodes)
        if nodes > self.max_nodes:
            raise TimeUp
        self.check()

    def _show(self, nodes: int) -> None:
        limit = "" if self.seconds == inf else f"; the limit is {float(self.seconds):g} s"
        self._report(0, f"{self.stage}{nodes:,} positions{limit}")

    def __enter__(self) -> Watch:
        self._report = self._line.__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        self._line.__exit__(None, None, None)
