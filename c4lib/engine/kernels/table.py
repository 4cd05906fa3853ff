"""The transposition table: a fixed array, in which a new entry may push out an old one.

A position's code is its key times an odd number. That scatters the keys but loses nothing, since
no two keys get the same code. The top bits of the code choose a bucket, and the entry keeps the
low 48, so an entry is never mistaken for another position's.

The solvers pack an entry into one word:

    48 bits of the code | 7: cells left | 1: is it a lower bound? | 8: the bound, plus 128

A bucket holds two. The first is kept for the entry nearest the root, which saves the most work,
and the second takes whatever came last. `to_depth.py` lays out its buckets in its own way.
"""

from __future__ import annotations

import numpy as np

from .job import LAST_BITS, SPRINT, Job
from .machine import helper

SCATTER = -0x61C8864680B583EB  # 2**64 over the golden ratio, as a signed number
UNKNOWN = 127  # beyond every solver's score


@helper
def code_of(job: Job, mine: int, filled: int, left: int) -> int:
    # My discs, and a mark on top of each column.
    key: int = mine | (filled << 1 | job.bottom) & ~filled
    if left >= job.mirror_from:
        key = min(key, _mirrored(job, key))
    return key * SCATTER


@helper
def choose_mirroring(job: Job, mine: int, filled: int) -> None:
    """A search meets mirror images only near the top, and only if the root can become its own."""
    image = _mirrored(job, filled)
    never = (filled ^ image).bit_count() > 4 or (mine ^ _mirrored(job, mine)) & filled & image != 0
    job.mirror_from = 64 if never else job.width * job.height // 2


@helper
def _mirrored(job: Job, bits: int) -> int:
    step, image = job.height + 1, 0
    for _ in range(job.width):
        image = image << step | bits & (1 << step) - 1
        bits >>= step
    return image


@helper
def bucket_of(job: Job, code: int) -> int:
    """The index of the bucket's first word."""
    return 2 * (code >> 64 - job.table_bits & (1 << job.table_bits) - 1)  # type: ignore[no-any-return]


@helper
def recall(job: Job, code: int) -> tuple[int, int]:
    """The lower and upper bound known for a position."""
    at = bucket_of(job, code)
    for entry in (job.table[at], job.table[at + 1]):
        if entry and (entry ^ code << 16) >> 16 == 0:
            bound = (entry & 255) - 128
            return (bound, UNKNOWN) if entry & 256 else (-UNKNOWN, bound)
    return -UNKNOWN, UNKNOWN


@helper
def remember(job: Job, code: int, left: int, bound: int, target: int) -> int:
    """Note what a test against `target` has proved, and pass the bound on."""
    at = bucket_of(job, code)
    if left < job.table[at] >> 9 & 127:
        at += 1
    job.table[at] = code << 16 | left << 9 | (bound >= target) << 8 | bound + 128
    job.written[job.writes % SPRINT] = at
    job.writes += 1
    return bound


def grow(job: Job) -> None:
    """Double a crowded table. Starting small keeps a short search in the processor's cache."""
    words = 2 << job["table_bits"]
    if job["table_bits"] < LAST_BITS and job["nodes"] > 4 * words:
        # One more bit of the code now chooses between two buckets, so each is copied to both.
        buckets = job["table"][: 2 * words].view(np.dtype("V16"))
        buckets[:] = buckets[: words // 2].repeat(2)
        job["table_bits"] += 1
