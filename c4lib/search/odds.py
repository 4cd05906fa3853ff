"""Arithmetic at chance nodes."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, inf, log10
from typing import Any

from ..games.state import Move


def odds_of(state: Any, moves: Sequence[Move]) -> list[float]:
    """The probability of each outcome at a chance node."""
    if not hasattr(state, "probability"):
        raise ValueError(f"{state!r} is a chance node, so it needs a probability(move) method")
    odds = list(map(state.probability, moves))
    if min(odds) < 0 or not abs(sum(odds) - 1) < 1e-6:
        raise ValueError(f"the odds at {state!r} are {odds}; they must be 0 or more and sum to 1")
    return odds


def expectation(odds: Sequence[float], scores: Sequence[float]) -> float:
    """The sum of probability times score, over the outcomes that have a score so far.

    The last digits of a float are noise (0.1 * 3 - 0.3 is not 0). They are rounded away, so that
    they neither break a tie nor turn up in a picture.
    """
    terms = [p * score for p, score in zip(odds, scores, strict=False) if p]
    total = sum(terms)
    if total != total:
        raise ValueError("chance cannot average +inf with -inf; use large finite scores instead")
    if type(total) is float and 0 < abs(total) < inf:
        return _without_noise(total, max(map(abs, terms)))
    return total


def needed(goal: float, rest: float, p: float) -> float:
    """The score at which an outcome of probability `p`, added to `rest`, gives exactly `goal`."""
    score = (goal - rest) / p
    if type(score) is float and 0 < abs(score) < inf:
        return _without_noise(score, max(abs(goal), abs(rest)) / p)
    return score


def _without_noise(total: float, size: float) -> float:
    """The short decimal or simple fraction that `total` stands for, if there is one."""
    noise = 1e-14 * size
    tidy = round(total, 11 - floor(log10(size)))
    if abs(tidy - total) > noise:
        tidy = float(Fraction(total).limit_denominator(100_000))
    return total if abs(tidy - total) > noise else tidy + 0.0  # adding 0.0 turns -0.0 into 0.0
