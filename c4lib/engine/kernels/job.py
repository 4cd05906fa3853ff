"""Everything that a kernel reads and writes, in one record, so that a call passes one pointer."""

from __future__ import annotations

from pathlib import Path
from typing import Any
from zlib import crc32

import numba
import numpy as np

from ...games import grid, heuristic, tuned
from ...games.connect4 import FIRST_FOUR, Connect4
from .machine import helper

# The table has 2**bits buckets of 16 bytes. It starts at 1 MiB, and never grows past 64 MiB.
# While it doubles, a copy of the new size is held for a moment.
FIRST_BITS, LAST_BITS = 16, 22
SPRINT = 4096  # the most nodes that an easy position takes

# numba notices a change only in a kernel's own file. A checksum of all that is compiled goes into
# the record's type, so that an edit to the heuristic, say, never meets stale machine code.
_SOURCES = [*Path(__file__).parent.glob("*.py"), *(m.__file__ for m in (grid, heuristic, tuned))]
_VERSION = sum(crc32(Path(str(source)).read_bytes()) for source in _SOURCES)

_FROM_GRID = ("width", "height", "cells", "bottom", "top", "late_rows", "steps", "digits")
_LAYOUT = np.dtype(
    [
        (f"version_{_VERSION}", np.int64),
        *((name, np.int64, np.shape(getattr(grid.grid_of(4, 4), name))) for name in _FROM_GRID),
        ("columns", np.int64, (grid.MAX_SIDE,)),  # each column's cells, from the centre outwards
        ("first_four", np.int64),
        ("tuned", np.int64),  # whether a leaf gets tuned_heuristic or board_score
        ("weights", np.int64, (len(tuned.TERMS),)),
        ("mirror_from", np.int64),  # with this many cells left, mirror images share an entry
        ("nodes", np.int64),
        ("leaves", np.int64),
        ("pause_at", np.int64),
        *((name, np.int64) for name in ("low", "high", "bound", "move")),  # at a solver's root
        ("writes", np.int64),
        ("children", np.int64, (64, grid.MAX_SIDE, 4)),  # room to sort moves, one list a level
        ("table_bits", np.int64),
        ("written", np.int32, (SPRINT,)),  # the words of the table that a sprint must wipe
        ("table", np.int64, (2 << LAST_BITS,)),  # untouched pages cost no memory
    ],
    align=True,
)
JOB = numba.from_dtype(_LAYOUT)
Job = Any


class Pause(Exception):
    """Unwinds a kernel, so that Python can look at the clock and the keyboard."""


def new_job(state: Connect4) -> Job:
    job, board = np.zeros(1, _LAYOUT)[0], state.grid
    for name in _FROM_GRID:
        job[name] = getattr(board, name)
    job["columns"][: board.width] = [board.column_cells[c] for c in board.centre_out]
    job["first_four"] = state.rules == FIRST_FOUR
    job["weights"] = tuned.WEIGHTS[state.rules]
    job["table_bits"] = FIRST_BITS
    return job


@helper
def count_node(job: Job) -> None:
    if job.nodes >= job.pause_at:
        raise Pause
    job.nodes += 1


@helper
def leaf(job: Job, score: int) -> int:
    """Count a node that is scored with no search below it."""
    job.leaves += 1
    return score


@helper
def count_fours(job: Job, discs: int) -> int:
    fours = 0
    for step in job.steps:
        fours += tuned.four_starts(discs, step).bit_count()
    return fours


@helper
def has_four(job: Job, discs: int) -> bool:
    starts = 0
    for step in job.steps:
        starts |= tuned.four_starts(discs, step)
    return starts != 0


@helper
def insert_child(job: Job, left: int, count: int, child: tuple[int, int, int, int]) -> None:
    """Add to this level's list, which stays sorted by its first column, highest first."""
    at = count
    while at and job.children[left, at - 1, 0] < child[0]:
        for field in range(4):
            job.children[left, at, field] = job.children[left, at - 1, field]
        at -= 1
    for field in range(4):
        job.children[left, at, field] = child[field]
