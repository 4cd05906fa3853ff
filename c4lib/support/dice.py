"""Random choices that are the same on every machine."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Python promises to keep only `Random.random()` as it is, so all else is built on that."""

    def __init__(self, *seed: int | str) -> None:
        self.roll = Random(" ".join(map(str, seed))).random

    def between(self, low: int, high: int) -> int:
        return low + int(self.roll() * (high - low + 1))

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.roll())
