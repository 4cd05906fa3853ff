"""What the children read so far prove about their parent."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from ..games.state import CHANCE, MAX, Turn
from ..search.odds import expectation

Interval = tuple[float, float]  # a value lies from the first number to the second

UNKNOWN = (-inf, inf)


def proved(turn: Turn, children: Sequence[Interval], odds: Sequence[float] = ()) -> Interval:
    """Back up the children's lower ends, and then their upper ends, by the node's own rule.

    A higher child never lowers a maximum, a minimum or an average, so nothing more is needed.
    """
    lows, highs = [child[0] for child in children], [child[1] for child in children]
    if turn != CHANCE:
        pick = max if turn == MAX else min
        return pick(lows), pick(highs)
    return _average(odds, lows, -inf), _average(odds, highs, inf)


def _average(odds: Sequence[float], ends: Sequence[float], no_limit: float) -> float:
    unlimited = any(p and end == no_limit for p, end in zip(odds, ends, strict=True))
    return no_limit if unlimited else expectation(odds, ends)
