"""Calling a search that a student wrote, whichever of the usual signatures it has."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from inspect import Parameter, signature
from math import inf
from numbers import Real
from typing import Any, cast

from ..games.state import MAX, MIN, Move, State
from ..games.tree import GameTree, Max, Min
from .guard import Guard
from .spy import Spy, Watch

NO_LIMIT = 1000  # the depth that stands for "to the end"

# What a parameter after the state is for, going by its name.
_ROLES = {
    "alpha": r"alpha|a|α|lo|low|lower",
    "beta": r"beta|b|β|hi|high|upper",
    "depth": r".*(depth|limit|plies|ply|horizon|levels?).*|d|n|remaining",
    "maximising": r"(is_?)?max(imi[sz](ing|er?))?_?(player|turn|node)?",
    "turn": r"turn|player",
    "sign": r"sign|colou?r",
}


@dataclass(frozen=True)
class Answer:
    """What a search returned. `value` is None if that held no number where the value belongs."""

    value: Any
    move: Move | None = None
    has_move: bool = False


class Student:
    """A student's function, and what to pass it at the root of a search."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise ValueError(f"{function!r} is no function; pass the function, without calling it")
        self.function = function
        self.name: str = getattr(function, "__name__", "your function")
        given = signature(function).parameters.values()
        if not any(p.kind not in (p.KEYWORD_ONLY, p.VAR_KEYWORD) for p in given):
            raise ValueError(f"{self.name} takes no state; write it as {self.name}(state, depth)")
        rest = [p for p in list(given)[1:] if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        self.places = [p for p in given if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
        self.roles: dict[str, Parameter] = {}
        for parameter in rest:
            self._cast(parameter)

    @property
    def takes_depth(self) -> bool:
        return "depth" in self.roles

    def ask(self, state: State, depth: int | None, watch: Watch) -> Answer:
        """The function's answer, with the value as MAX sees it."""
        return self.answer(self.call(self.spy(state, depth, watch), depth), state)

    def spy(self, state: State, depth: int | None, watch: Watch) -> Spy:
        watch.endless, watch.horizon = depth is None, None if self.takes_depth else depth
        return Spy(state, watch)

    def answer(self, returned: Any, state: State) -> Answer:
        answer = answer_in(returned)
        if answer.value is None:
            raise ValueError(
                f"{self.name} returned {returned!r}, not a value or (value, move); "
                f"run check({self.name}) to see why"
            )
        return self.for_max(answer, state)

    def for_max(self, answer: Answer, state: State) -> Answer:
        if state.turn is MIN and answer.value is not None and self.sides_with_mover:
            return replace(answer, value=-answer.value)
        return answer

    @cached_property
    def sides_with_mover(self) -> bool:
        """Whether it is a bare negamax, whose value is as the player to move sees it."""
        spy = Spy(GameTree(Min(Max(3))), Watch())
        with suppress(Exception):
            returned = Guard(self.function, limit=10_000, calls=100).run(lambda: self.call(spy, 2))
            return bool(answer_in(returned).value == -3)
        return False

    def call(self, state: Spy, depth: int | None) -> Any:
        values = {
            "depth": NO_LIMIT if depth is None else depth,
            "alpha": -inf,
            "beta": inf,
            "maximising": state.turn is not MIN,
            "turn": MIN if state.turn is MIN else MAX,
            "sign": -1 if state.turn is MIN else 1,
        }
        # By position where possible: a decorator's wrapper may take *args and nothing else.
        placed, named = list[Any]([state]), {}
        for role, parameter in self.roles.items():
            if self.places[len(placed) : len(placed) + 1] == [parameter]:
                placed.append(values[role])
            else:
                named[parameter.name] = values[role]
        return self.function(*placed, **named)

    def _cast(self, parameter: Parameter) -> None:
        """Decide what to pass for a parameter, if anything."""
        name, default = parameter.name.lower(), parameter.default
        role = next((role for role, words in _ROLES.items() if re.fullmatch(words, name)), None)
        if default is not parameter.empty:
            # The function's own first window is part of it, and depth=0 counts upwards.
            if role in (None, "alpha", "beta") or (role == "depth" and default == 0):
                return
            if role == "turn" and not isinstance(default, type(MAX)):
                return
        elif role is None and not self.roles:
            role = "depth"
        if role is None or role in self.roles:
            raise ValueError(
                f"there is no telling what to pass for {parameter.name!r} in {self.name}; give it "
                "a default, or wrap the search in a function of (state) or (state, depth)"
            )
        self.roles[role] = parameter


def is_search(function: object) -> bool:
    """Whether it has our searches' signature, or is the engine, and so needs no watching."""
    inner = function.func if isinstance(function, partial) else function
    if str(getattr(inner, "__module__", "")).startswith("c4lib.engine"):
        return True
    return callable(function) and "hook" in signature(function).parameters


def answer_in(returned: Any) -> Answer:
    """Read a value, a (value, move) pair, or a Result."""
    if hasattr(returned, "value") and hasattr(returned, "move"):
        returned = returned.value, returned.move
    if isinstance(returned, tuple | list) and len(returned) == 2:
        return Answer(number(returned[0]), returned[1], True)
    return Answer(number(returned))


def number(value: Any) -> float | None:
    if not isinstance(value, Real) or isinstance(value, bool) or value != value:
        return None
    return cast(float, value.item() if hasattr(value, "item") else value)
