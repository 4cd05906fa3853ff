"""Drawing ten times as much: 1,000 against 10,000 nodes, and 30 against 300 frames"""

from __future__ import annotations

import sys
import tracemalloc
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from c4lib import GameTree, alphabeta, trace
from c4lib.draw.figure import figure
from c4lib.draw.stepping import steps_of

from .harness import Report, duration, race

SHAPES = {
    "bushy": ([3, 3, 3, 3, 3, 3], [3, 3, 3, 3, 3, 3, 3, 4]),
    "flat": ([1_000], [10_000]),
}
ALLOWED = 1.6  # times the growth of the tree itself
FILMS = [3, 3], [5, 5, 4]  # trees that take 29 and 292 steps
FILM_TIMES, FILM_MB = 15, 300


def run(options: Namespace) -> Iterator[Report]:
    rows, met = [], True
    for shape, branchings in SHAPES.items():
        trees = [worst_order(branching) for branching in branchings]
        growth = trees[1].size / trees[0].size
        small, large = map(stages, trees)
        for stage in small:
            (quick, _), (slow, _) = race(small[stage], large[stage], rounds=options.rounds)
            time, memory = slow / quick, peak(large[stage]) / peak(small[stage])
            met &= max(time, memory) < ALLOWED * growth
            ratios = (f"{ratio:.1f}" for ratio in (growth, time, memory))
            rows.append([shape, stage, duration(quick), duration(slow), *ratios])
    header = ["tree", "stage", "small", "large", "× nodes", "× time", "× memory"]
    yield Report(header, rows, met)
    rows, met = [], True
    for kind in "pdf", "gif":
        with get_context("forkserver").Pool(1) as pool:  # a new process, to know its own memory
            frames, (quick, slow), megabytes = pool.apply(film, (kind, options.rounds))
        met &= slow / quick < FILM_TIMES and megabytes < FILM_MB
        rows.append(
            [kind, frames, duration(quick), duration(slow), f"{slow / quick:.1f}", megabytes]
        )
    yield Report(["steps as", "frames", "few", "many", "× time", "peak MB"], rows, met)


def film(kind: str, rounds: int) -> tuple[str, list[float], int]:
    """The frames in each film, the seconds to save each, and the process's peak memory."""
    import resource  # not on Windows

    traces = [trace(alphabeta, worst_order(branching)) for branching in FILMS]
    with TemporaryDirectory() as folder:
        jobs = [partial(t.save, Path(folder, f"steps.{kind}"), steps=True) for t in traces]
        jobs[0]()  # loads matplotlib and its fonts, which would flatter the ratio
        times = [seconds for seconds, _ in race(*jobs, rounds=rounds)]
    most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # bytes on macOS, otherwise kB
    frames = " and ".join(str(len(t.steps)) for t in traces)
    return frames, times, most >> (20 if sys.platform == "darwin" else 10)


def worst_order(branching: list[int]) -> GameTree:
    """Each player's best move comes last, so that alpha-beta reads the whole tree."""
    random = Random(0)

    def grown(ply: int, score: int) -> Any:
        if ply == len(branching):
            return score * 10 + int(random.random() * 10)
        width, sign = branching[ply], -1 if ply % 2 else 1
        return [grown(ply + 1, score * width + sign * move) for move in range(width)]

    return GameTree(grown(0, 0))


def stages(tree: GameTree) -> dict[str, Callable[[], Any]]:
    text, t = str(tree), trace(alphabeta, tree)
    drawn = figure(t, max_leaves=tree.size)
    return {
        "read": lambda: GameTree(text),
        "trace": lambda: trace(alphabeta, tree).tree,
        "lay out, unfolded": lambda: figure(t, max_leaves=tree.size),
        "write every step": lambda: steps_of(t, drawn),
    }


def peak(job: Callable[[], Any]) -> int:
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
