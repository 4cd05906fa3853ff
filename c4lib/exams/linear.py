"""A score that depends on an unknown x, which a search can use like any other number."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf
from numbers import Real
from typing import Any

from ..tracing.words import number


def exact(value: Any) -> Fraction:
    """The fraction that a float stands for: 0.1 is 1/10, and 0.3333333333333333 is 1/3."""
    if not isinstance(value, float):
        return Fraction(value)
    near = Fraction(value).limit_denominator(10**6)
    return near if float(near) == value else Fraction(str(value))


def written(value: Any) -> str:
    """A number with no rounding: 2.5, but 1/3."""
    if abs(value) == inf or 10**4 % value.denominator == 0:
        return number(float(value) if value % 1 else value)
    return str(value).replace("-", "−")


def _comparison(test: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    def compare(self: Linear, other: Any) -> bool:
        if not isinstance(other, Real):
            return NotImplemented  # type: ignore[no-any-return]
        if not isinstance(gap := self - other, Linear):
            return test(gap, 0)
        if gap.slope:
            self.turning_points.add(-gap.constant / gap.slope)
        return test(gap.at(self.x), 0)

    return compare


@dataclass(frozen=True, eq=False)
class Linear:
    """slope * x + constant.

    It compares as it would at one trial `x`. Each comparison also notes, in `turning_points`, the x
    at which its result would change. Between two of those, the search takes the very same steps.
    """

    slope: Fraction
    constant: Fraction
    x: Fraction
    turning_points: set[Fraction]

    def at(self, x: Fraction) -> Fraction:
        return self.slope * x + self.constant

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Linear):
            return replace(self + other.constant, slope=self.slope + other.slope)
        return other if abs(other) == inf else replace(self, constant=self.constant + exact(other))

    def __mul__(self, other: Any) -> Linear:
        return replace(self, slope=self.slope * exact(other), constant=self.constant * exact(other))

    def __truediv__(self, other: Any) -> Linear:
        return self * (1 / exact(other))

    def __neg__(self) -> Linear:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    __radd__, __rmul__ = __add__, __mul__
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)


Real.register(Linear)
