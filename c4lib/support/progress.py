"""A progress bar for a notebook or a terminal. It leaves nothing behind when the work is done."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from time import monotonic

Report = Callable[[float, str], None]  # how much of the total is done, and a note on what is next
_Show = Callable[[float, str], None]  # the share done, and the text beside the bar

PAUSE = 0.1  # seconds between redrawings, unless the note changes


@contextmanager
def progress(total: float, label: str, *, show: bool = True) -> Iterator[Report]:
    """Show a bar while a block runs. Where output goes to a file or a pipe, show nothing.

    with progress(len(jobs), "Playing") as report:
        for done, job in enumerate(jobs):
            report(done, job.name)
    """
    shown_at, shown_note = -PAUSE, ""

    def report(done: float, note: str = "") -> None:
        nonlocal shown_at, shown_note
        if show and (note != shown_note or monotonic() - shown_at >= PAUSE):
            shown_at, shown_note = monotonic(), note
            share = min(done / total, 1) if total else 1
            draw(share, f"{label}: {share:.0%}" + (f", {note}" if note else ""))

    with _notebook_bar() if show and _in_notebook() else _terminal_bar() as draw:
        report(0)
        yield report


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


@contextmanager
def _notebook_bar() -> Iterator[_Show]:
    from IPython.display import display

    def draw(share: float, text: str) -> None:
        bar = f'<progress value="{share:.3f}" style="width:20em;max-width:50%"></progress>'
        handle.update({"text/html": f"{bar} {escape(text)}", "text/plain": text}, raw=True)

    # The output starts and ends empty, so a saved notebook is the same after every run.
    empty = {"text/plain": ""}
    handle = display(empty, raw=True, display_id=True)
    try:
        yield draw
    finally:
        handle.update(empty, raw=True)


@contextmanager
def _terminal_bar() -> Iterator[_Show]:
    drawn = False

    def draw(share: float, text: str) -> None:
        nonlocal drawn
        if sys.stderr is not None and sys.stderr.isatty():
            drawn, bar = True, "#" * round(20 * share)
            print(f"\r[{bar:<20}] {text:<56.56}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if drawn:
            print(f"\r{'':79}\r", end="", file=sys.stderr, flush=True)
