"""The root of both solvers. It is compiled too, since an easy position takes only microseconds."""

from __future__ import annotations

from typing import Any

from numba import int64
from numba.core.types.containers import UniTuple

from ...games.tuned import playable
from . import first_four, most_fours
from .job import JOB, SPRINT, Job, Pause, count_fours, has_four
from .machine import helper, kernel
from .table import choose_mirroring


@helper
def probe(job: Job, mine: int, filled: int, left: int, target: int) -> int:
    if job.first_four:
        return first_four.probe(job, mine, filled, left, target)
    return most_fours.probe(job, mine, filled, left, target)


@helper
def outside_in(low: int, high: int) -> int:
    """The next score to test. Quick wins and losses are cheap to test for, so they go first."""
    middle = (low + high) // 2
    return 1 + (min(middle, -(-low // 2)) if middle <= 0 else max(middle, high // 2))


@kernel(UniTuple(int64, 2)(JOB, int64, int64))
def solve(job: Job, mine: int, filled: int) -> tuple[int, int]:
    """The score, and the most central move that keeps it, as an index into `job.columns`.

    What it has proved is kept in the job, so after a pause it goes on where it was.
    """
    left = (job.cells ^ filled).bit_count()
    if job.nodes == 0:
        choose_mirroring(job, mine, filled)
        job.high = (left + 1) // 2 if job.first_four else count_fours(job, job.cells)
        job.low, job.bound, job.move = -job.high, 0, 0
    while job.low < job.high:
        target = outside_in(job.low, job.high) if job.first_four else max(job.bound, job.low + 1)
        job.bound = probe(job, mine, filled, left, target)
        job.low, job.high = (job.bound, job.high) if job.bound >= target else (job.low, job.bound)
    while True:
        disc = playable(job, filled) & job.columns[job.move]
        if disc and (
            (job.first_four and has_four(job, mine | disc))
            or -probe(job, filled ^ mine, filled | disc, left - 1, 1 - job.low) >= job.low
        ):
            return job.low, job.move
        job.move += 1


@kernel(UniTuple(int64, 4)(JOB[::1], int64, int64))
def sprint(jobs: Any, first: int, second: int) -> tuple[int, int, int, int]:
    """`solve` on a job that is used again and again: MAX's score, the move, nodes and leaves.

    It raises Pause if the game is over or the position is hard. The job comes in an array, which
    numba unpacks many times faster than a record.
    """
    job, filled = jobs[0], first | second
    for i in range(job.writes):
        job.table[job.written[i]] = 0
    job.nodes = job.leaves = job.writes = 0
    job.pause_at = SPRINT
    sign, mine = (-1, second) if filled.bit_count() % 2 else (1, first)
    if filled == job.cells or (job.first_four and has_four(job, filled ^ mine)):
        raise Pause
    score, move = solve(job, mine, filled)
    return sign * score, move, job.nodes, job.leaves
