"""solve against BitBully, and on most-fours"""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from random import Random

import numba  # noqa: F401  # without it there is nothing to measure
import numpy
from bitbully import BitBully, Board

from c4lib import MAX, Connect4, solve

from .harness import Report, Scored, duration, random_position, timed

SMALL_BOARDS = ((4, 4), (5, 4), (4, 5), (6, 4), (5, 5), (7, 4), (6, 5))


def run(options: Namespace) -> Iterator[Report]:
    for rules in ("first-four", "most-fours"):
        solve(Connect4(rules=rules, width=4, height=4))  # compile, or load from the cache
    yield first_four(options.positions or seeded_sets(), options.rounds)
    yield most_fours()


def seeded_sets() -> dict[str, list[Scored]]:
    random = Random(0)
    return {
        f"{discs} random moves": [
            (random_position(random, discs, "first-four"), None) for _ in range(count)
        ]
        for discs, count in ((14, 60), (10, 20))
    }


def first_four(sets: dict[str, list[Scored]], rounds: int) -> Report:
    peer, rows, met = BitBully(opening_book=None), [], True
    for name, positions in sets.items():
        turns = [[one_turn(peer, *scored) for _ in range(rounds)] for scored in positions]
        ours, *theirs = numpy.array(turns).min(axis=1).sum(axis=0)  # best rounds, added up
        ratio = ours / min(theirs)
        times = map(duration, (min(theirs), ours))
        rows.append([name, len(positions), *times, f"{ratio:.2f}", "under 1"])
        met &= ratio < 1
    return Report(["first-four", "positions", "BitBully", "solve", "ratio", "target"], rows, met)


def one_turn(peer: BitBully, state: Connect4, score: int | None) -> list[float]:
    """Seconds for us and for each of BitBully's two drivers. All start with an empty table."""
    board = Board([column - 1 for column in state.history])
    seconds, result = timed(partial(solve, state))
    times, value = [seconds], result.value if state.turn is MAX else -result.value
    assert score in (None, value), f"{state!r}: we say {value}, and the file {score}"
    for driver in (peer.mtdf, peer.null_window):
        peer.reset_transposition_table()
        seconds, answer = timed(partial(driver, board))
        assert answer == value, f"{state!r}: we say {value}, and BitBully {answer}"
        times.append(seconds)
    return times


def most_fours() -> Report:
    random = Random(0)
    groups = {f"{w}x{h}, empty": [Connect4(width=w, height=h)] for w, h in SMALL_BOARDS}
    groups["7x6, 20 cells left"] = [random_position(random, 22, "most-fours") for _ in range(200)]
    slowest = {
        name: max(timed(partial(solve, state))[0] for state in states)
        for name, states in groups.items()
    }
    rows = [[name, len(groups[name]), duration(t), "under 1 s"] for name, t in slowest.items()]
    return Report(["most-fours", "positions", "slowest", "target"], rows, max(slowest.values()) < 1)
