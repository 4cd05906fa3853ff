"""Calling a search that a student wrote, and understanding what it returns, by one reading of it.

`reading.py` finds that reading.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from inspect import Parameter, signature
from numbers import Real
from types import CodeType
from typing import Any, NamedTuple, cast

from ..games.adapters import frozen
from ..games.state import MIN, Move
from .guard import in_library
from .roles import Role, Root, is_guessed
from .spy import Spy

Key = tuple[Any, ...]  # the way to a part of a result: () is all of it, (1, 0) is result[1][0]


class Answer(NamedTuple):
    """What a search returned. `value` is None if no number stood where the value belongs."""

    value: Any
    move: Move | None = None


@dataclass(frozen=True)
class Student:
    """A student's function, with what to pass it and where its result has the value and move."""

    function: Callable[..., Any]
    roles: Mapping[Parameter, Role]
    value_at: Key | None = ()
    move_at: Key | None = None
    for_mover: bool = False  # the value is as the player to move sees it, as in negamax
    horizon: int | None = None  # a depth limit of its own
    own_positions: bool = False  # it takes the positions of an adapted game, and not states
    recursive: frozenset[CodeType] = frozenset()  # its functions that were seen to recurse
    samples: bool = False  # it plays games out many times, as a Monte Carlo search does
    answered: bool = False  # it gave a value or a move on some trial

    @property
    def name(self) -> str:
        return name_of(self.function)

    @property
    def guesses(self) -> str:
        """The parameters for which we may have guessed wrongly."""
        return ", ".join(repr(p.name) for p, role in self.roles.items() if is_guessed(p, role))

    def takes(self, kind: str) -> bool:
        return any(role.kind == kind for role in self.roles.values())

    def call(self, root: Root) -> Any:
        # By position where possible: a decorator's wrapper may take *args and nothing else.
        placed, named = list[Any](), dict[str, Any]()
        for index, (parameter, role) in enumerate(self.roles.items()):
            if role.give and index == len(placed) and parameter.kind is not Parameter.KEYWORD_ONLY:
                placed.append(role.give(root))
            elif role.give:
                named[parameter.name] = role.give(root)
        return self.function(*placed, **named)

    def answer(self, returned: Any, state: Any) -> Answer:
        """With the value as MAX sees it. A move that is not legal is left as it came."""
        found = parts(returned)
        value = None if self.value_at is None else number(found.get(self.value_at, returned))
        if value is not None and self.for_mover and state.turn == MIN:
            value = -value
        part = None if self.move_at is None else found.get(self.move_at)
        return Answer(value, next(iter(moves_in(part, state)), part))

    def __str__(self) -> str:
        given = [f"{p.name} = {role.words}" for p, role in self.roles.items() if role.give]
        value = "the value" + " for the player to move (as in negamax)" * self.for_mover
        taken = [
            f"result{''.join(f'[{step!r}]' for step in key)} as {what}"
            for key, what in ((self.value_at, value), (self.move_at, "the move"))
            if key is not None
        ]
        limit = f" It has a depth limit of its own, {self.horizon}." if self.horizon else ""
        return f"Called with {', '.join(given)}; took its {' and '.join(taken)}.{limit}"


def name_of(function: Callable[..., Any]) -> str:
    inner = function.func if isinstance(function, partial) else function
    return str(getattr(inner, "__name__", type(inner).__name__))


def is_search(function: object) -> bool:
    """Whether it reports its own steps to a hook, or is our engine, and so needs no watching."""
    options = signature(function).parameters if callable(function) else {}
    code = getattr(getattr(function, "func", function), "__code__", None)
    return "hook" in options or bool(
        "progress" in options and code and in_library(code.co_filename)
    )


def parts(returned: Any, levels: int = 2) -> dict[Key, Any]:
    """A result, and what lies in it: items, entries or attributes."""
    inside: Iterable[tuple[Any, Any]] = ()
    if (
        not levels
        or type(returned) is Spy
        or isinstance(returned, Real | str)
        or callable(returned)
    ):
        pass
    elif isinstance(returned, Mapping):
        inside = list(returned.items())[:12]
    elif isinstance(returned, tuple | list):
        inside = [*enumerate(returned[:6]), *((-1, last) for last in returned[-1:])]
    else:
        names = [*getattr(returned, "__dict__", ()), *getattr(returned, "__slots__", ())]
        inside = [(name, getattr(returned, name, None)) for name in names[:12]]
    below = {(k, *key): part for k, each in inside for key, part in parts(each, levels - 1).items()}
    return {(): returned, **below}


def moves_in(part: Any, state: Any) -> list[Move]:
    """The move that this is, or that leads to it, in a list; or else an empty list."""
    if type(part) is Spy:
        return list(part._path[:1])
    if part is None or isinstance(part, bool):
        return []
    moves, key = state.moves(), frozen(part)
    found = [move for move in moves if frozen(move) == key]
    if not found and type(part) is type(getattr(state, "position", None)):
        found = [move for move in moves if frozen(state.play(move).position) == key]
    return found[:1]


def number(value: Any) -> float | None:
    if not isinstance(value, Real) or isinstance(value, bool) or value != value:
        return None
    return cast(float, value.item() if hasattr(value, "item") else value)
