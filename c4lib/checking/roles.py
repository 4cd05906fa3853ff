"""What each parameter of a student's function might be for, the likeliest guesses first.

A name only makes a guess likelier, unless it says outright what the parameter is. Then no other
guess is made, since `is_max=False` at a MAX node would hide that MAX and MIN are swapped.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from inspect import Parameter, isfunction, unwrap
from itertools import permutations
from math import inf
from types import CodeType
from typing import Any, NamedTuple

from ..games.state import MAX, MIN


class Root(NamedTuple):
    """The call to be made."""

    position: Any
    depth: int
    minimising: bool
    game: Any


class Role(NamedTuple):
    kind: str
    words: str
    give: Callable[[Root], Any] | None  # None leaves the parameter's default alone
    sides: tuple[Any, ...] = ()  # what stands for MAX, and for MIN


STATE = Role("state", "the state", lambda root: root.position)
GAME = Role("game", "the game", lambda root: root.game)
DEFAULT = Role("default", "", None)
DEPTH = Role("depth", "the depth left", lambda root: root.depth)
LEVEL = Role("level", "0 (counting up)", lambda root: 0)
ALPHA, BETA = Role("alpha", "-inf", lambda root: -inf), Role("beta", "inf", lambda root: inf)
EVALUATE = Role("evaluate", "a scoring function", lambda root: lambda s, *_: s.estimate())
ENDED = Role("ended", "a test for the end", lambda root: lambda s, *_: s.is_over())
EXTRAS = [
    Role("extra", words, give)
    for words, give in {
        "0": lambda root: 0,
        "{}": lambda root: {},
        "[]": lambda root: [],
        "None": lambda root: None,
        "[0]": lambda root: [0],
        "Counter()": lambda root: Counter(),
    }.items()
]

_MAX, _MIN = r"max(?!.*min)", r"(?<![a-z])(is)?min(?!i?_?max)"
_HINTS = {  # the first that fits counts
    "depth level": r"depth|limit|pl(y|ies)$|horizon|level|height|remaining|left|^[dhn]$",
    "alpha": r"al(ph|f)a|^(a|α|lo|low|lower)$",
    "beta": r"beta|^(b|β|hi|high|upper)$",
    "evaluate ended": r"eval|heur|fn|func|util|scor",
    "ended extra": r"term|over|memo|table|cache|count|stat(s|i)|path",
    "side": rf"{_MAX}|{_MIN}|turn|player|side|sign|colou?r|agent|who|mark|piece|^is_?",
    "state game": r"state|board|node|pos|game|^s$",
}
_OUTRIGHT = rf"depth|^(alpha|beta|α|β|ply|plies)$|{_MAX}|{_MIN}"


def hinted(parameter: Parameter) -> list[str]:
    name = parameter.name.lower()
    return next((kinds.split() for kinds, words in _HINTS.items() if re.search(words, name)), [])


def is_guessed(parameter: Parameter, role: Role) -> bool:
    """Whether we supply it, and its name does not say outright with what."""
    return role not in (STATE, GAME, DEFAULT) and not re.search(_OUTRIGHT, parameter.name.lower())


def castings(
    function: Callable[..., Any], parameters: Sequence[Parameter], state: Parameter, game: bool
) -> Iterator[tuple[int, dict[Parameter, Role]]]:
    """Every way to give each parameter a role, with a cost that says how far-fetched it is."""
    tokens = _tokens(function)
    options = [[(0, STATE)] if p is state else _options(p, tokens, game) for p in parameters]

    def fill(chosen: list[Role], spare: int) -> Iterator[list[Role]]:
        kinds = [role.kind for role in chosen]
        if len(chosen) < len(options):
            for cost, role in options[len(chosen)]:
                room = {"side": 2, "extra": 3, "default": 99}.get(role.kind, 1)
                if cost <= spare and kinds.count(role.kind) < room:
                    yield from fill([*chosen, role], spare - cost)
        elif not spare:
            yield chosen

    for cost in range(len(parameters) + 5):
        for roles in fill([], cost):
            if (ALPHA in roles) == (BETA in roles) or cost <= 1:
                yield cost, dict(zip(parameters, roles, strict=True))


def _options(parameter: Parameter, tokens: list[Any], game: bool) -> list[tuple[int, Role]]:
    name, default, hints = parameter.name.lower(), parameter.default, hinted(parameter)
    outright = re.search(_OUTRIGHT, name)
    if isinstance(default, int | float) and abs(default) > 12 and not outright:
        return [
            (0, DEFAULT),
            *[(1, DEPTH)] * ("depth" in hints and default == inf),
        ]  # a bound, or a count
    roles = [(1, DEPTH), (2, EVALUATE), *_sides(name, tokens)]
    if default not in (None, parameter.empty) and not outright:  # it shows what kind is wanted
        roles = [(cost, role) for cost, role in roles if _is_like(default, role)]
    if default is parameter.empty:  # a window that the function supplies itself is part of it
        roles += [(1, ALPHA), (1, BETA), (2, LEVEL), (3, ENDED), *((3, role) for role in EXTRAS)]
        roles += [(1, GAME)] * game
    roles = [
        (cost - 1 if role.kind in hints else cost + bool(hints), role)
        for cost, role in roles
        if role.kind in hints or not outright
    ]
    if default is parameter.empty or (outright and "side" in hints):
        return roles
    if "depth" in hints and default != 0:
        return [*roles, (1, LEVEL._replace(give=None))]  # it may count up from its default
    return [(0, DEFAULT), *((cost + 1, role) for cost, role in roles)]


def _is_like(default: Any, role: Role) -> bool:
    if role.kind == "side":
        return default in role.sides
    return callable(default) if role is EVALUATE else isinstance(default, int)


def _sides(name: str, tokens: list[Any]) -> Iterator[tuple[int, Role]]:
    """True, +1 and "max" always stand for MAX. Letters and players' numbers can go either way."""
    usual: list[tuple[Any, Any]] = [(True, False), (1, -1), (MAX, MIN)]
    rarer: list[tuple[Any, Any]] = [
        (0, 1),
        (1, 2),
        (2, 1),
        (1, 0),
        *permutations(tokens, 2),
        *((side, side) for side in (MAX, *tokens[:2])),  # whose view it takes
    ]
    if re.search(_MAX, name) and "min" not in name:
        rarer = [pair for pair in rarer if not isinstance(pair[0], int) or pair[0] == 1]
    elif re.search(_MIN, name) and "max" not in name:
        usual, rarer = [(False, True)], []
    elif re.search("human|opp|enemy|user|black|ghost", name):
        rarer += [(False, True)]
    for cost, pairs in ((1, usual), (2, rarer)):
        for pair in pairs:
            first, second = (str(side).lower() for side in pair)
            if not re.search(_MIN, first) and (first == second or not re.search(_MAX, second)):
                words = "{!r} at MAX's turn and {!r} at MIN's".format(*pair)
                yield cost, Role("side", words, lambda root, p=pair: p[root.minimising], pair)  # type: ignore[misc]


def _tokens(function: Callable[..., Any]) -> list[Any]:
    """The words and constants, in its code and its helpers, that might stand for the players."""
    start = getattr(function, "func", function)
    home = getattr(unwrap(start), "__globals__", {})
    owner = getattr(start, "__self__", start)
    waiting, found = [start, type(start).__call__], list[Any]()
    for thing in waiting:  # the list grows as it is read
        thing = unwrap(getattr(thing, "__func__", thing)) if callable(thing) else thing
        more: Sequence[Any] = ()
        if isfunction(thing) and thing.__globals__ is home:
            more = [*(thing.__defaults__ or ()), thing.__code__]
        elif isinstance(thing, CodeType):
            named = [home.get(name, getattr(owner, name, None)) for name in thing.co_names]
            more = [*thing.co_consts, *named]
            found += [n for n in named if type(n) is int and abs(n) > 2 and n not in found]
        elif isinstance(thing, type) and issubclass(thing, Enum) or type(thing) in (dict, tuple):
            more = list(thing)[:3]
        elif isinstance(thing, Enum) or isinstance(thing, str) and re.fullmatch(r"\S{1,12}", thing):
            found += [thing] * (not isinstance(thing, type(MAX)) and thing not in found)
        waiting += [each for each in more if not any(each is known for known in waiting)]
    return sorted(found, key=lambda token: type(token) is int)[:7]
