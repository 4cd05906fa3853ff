"""Games that were written for other libraries, as states that c4lib can search and draw.

An adapter goes by the members that an object has, so none of those libraries is imported.
"""

from __future__ import annotations

import io
import warnings
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, partial
from typing import Any

from .picture import Picture, picture_svg
from .state import CHANCE, MAX, MIN, Move, Turn

_CHANCE_PLAYER = -1  # as OpenSpiel numbers it


def frozen(value: Any) -> Hashable:
    """A key that can be hashed, and that is equal for values with equal contents."""
    if value is None or isinstance(value, str | int | float | Enum | type):
        return value
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    if isinstance(value, Set):
        return frozenset(map(frozen, value))
    if isinstance(value, Mapping):
        entries = frozenset((key, frozen(each)) for key, each in value.items())
        return (entries, frozen(vars(value))) if hasattr(value, "__dict__") else entries
    if hasattr(value, "tolist"):
        return frozen(value.tolist())
    if isinstance(value, Hashable) and _compares_contents(value):
        return value
    fields = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    if not fields:
        return frozen(list(value)) if isinstance(value, Iterable) else value
    return frozen({name: getattr(value, name) for name in fields})


def _compares_contents(value: Any) -> bool:
    return any("__eq__" in vars(kind) for kind in type(value).__mro__[:-1])  # the last is object


def _copy(position: Any) -> Any:
    with suppress(TypeError):  # an object that hashes by its contents has promised not to change
        if _compares_contents(position) and hash(position) is not None:
            return position
    return deepcopy(position)


def _grid(position: Any) -> Picture | None:
    rows = position.tolist() if hasattr(position, "tolist") else position
    if isinstance(rows, list | tuple) and rows and all(type(row) in (list, tuple) for row in rows):
        return Picture([[c is not None and str(c).strip() or "." for c in row] for row in rows])
    return None


def _text(position: Any) -> str:
    return "\n".join(map(" ".join, grid.rows)) if (grid := _grid(position)) else str(position)


@dataclass(frozen=True)
class Rules:
    """How to ask another library about one of its positions. Each function takes the position."""

    turn: Callable[[Any], Turn]
    actions: Callable[[Any], Iterable[Any]]
    result: Callable[[Any, Any], Any]  # it is given a copy, so it may change it
    is_over: Callable[[Any], Any]
    utility: Callable[[Any], float]
    copy: Callable[[Any], Any] = _copy
    key: Callable[[Any], Hashable] = frozen  # all that the rest of the game depends on
    name: Callable[[Any, Any], str] = lambda position, action: str(action)
    text: Callable[[Any], str] = _text
    picture: Callable[[Any], Picture | None] = _grid
    estimate: Callable[[Any], float] | None = None
    probability: Callable[[Any, Any], float] | None = None
    game: Any = None  # the object that holds the rules, if the position does not


class Adapted:
    """A `State`. `position` is the other library's object, and the moves are its own moves."""

    def __init__(self, rules: Rules, position: Any, kept: Any) -> None:
        self.position, self.game, self._rules = position, rules.game, rules
        self._kept = kept  # `position`, or a copy if whoever gave it could still change it

    def at(self, position: Any) -> Adapted:
        """The same game at another position."""
        return Adapted(self._rules, position, self._rules.copy(position))

    def copy(self) -> Any:
        """The position, as an object that the caller is free to change."""
        return self._rules.copy(self._kept)

    @property
    def turn(self) -> Turn:
        return self._rules.turn(self._kept)

    def moves(self) -> tuple[Move, ...]:
        return tuple(self._actions)

    def play(self, move: Move) -> Adapted:
        """The next state. A move may also be given by its name, such as "Qh5+"."""
        if (key := frozen(move)) not in self._actions:
            named = {self.move_name(each): each for each in self._actions}
            if key not in named:
                options = ", ".join(named) or "none, as the game is over"
                raise ValueError(f"{move!r} cannot be played here; the moves: {options}")
            key = named[key]
        if (after := self._rules.result(self.copy(), self._actions[key])) is None:
            raise ValueError(f"result() gave None for {move!r}; it must return the next position")
        return Adapted(self._rules, after, after)

    def is_over(self) -> bool:
        return bool(self._rules.is_over(self._kept))

    def utility(self) -> float:
        return self._rules.utility(self._kept)

    def move_name(self, move: Move) -> str:
        return self._rules.name(self._kept, self._actions[move])

    def picture(self) -> Picture | None:
        return self._rules.picture(self._kept)

    def __getattr__(self, name: str) -> Any:
        """Only some games have these two methods."""
        if name in ("estimate", "probability") and (method := getattr(self._rules, name)):
            return partial(method, self._kept)
        raise AttributeError(f"an adapted state has no {name!r}; its .position may have one")

    @cached_property
    def _actions(self) -> dict[Move, Any]:
        """The library's action for each move. They are equal, unless the action has no hash."""
        actions = () if self.is_over() else self._rules.actions(self._kept)
        if isinstance(actions, Set):  # a set's order can change from one run to the next
            actions = sorted(actions, key=repr)
            with suppress(TypeError):
                actions = sorted(actions)
        return {frozen(action): action for action in actions}

    @cached_property
    def _key(self) -> Hashable:
        return id(self.game), self._rules.key(self._kept)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Adapted) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __deepcopy__(self, memo: object) -> Adapted:
        return self  # it never changes, and a module cannot be copied

    def __str__(self) -> str:
        return self._rules.text(self._kept).strip("\n")

    def __repr__(self) -> str:
        return f"adapt({self._kept!r})" if self.game is None else f"adapt(..., {self._kept!r})"

    _repr_svg_ = picture_svg


def _chess(board: Any, _: Any) -> tuple[Rules, Any]:
    def result(board: Any, move: Any) -> Any:
        board.push(move)
        return board

    def key(board: Any) -> Hashable:
        """The past matters too: 75 quiet moves each, or a fifth repetition, make a draw."""
        board, clock = board.copy(), board.halfmove_clock
        seen = Counter([now := board.epd()])
        for _ in board.move_stack[:clock]:  # no position comes back after a capture or a pawn move
            board.pop()
            seen[board.epd()] += 1
        return frozen([type(board), now, clock, {epd: n for epd, n in seen.items() if n > 1}])

    def picture(board: Any) -> Picture:
        last = [end for move in board.move_stack[-1:] for end in (move.from_square, move.to_square)]
        results = {"1-0": "White has won", "0-1": "Black has won", "1/2-1/2": "A draw"}
        return Picture(
            str(board).translate(str.maketrans("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", " ")).split(),
            "chequered",
            marked=[(7 - square // 8, square % 8) for square in last],
            column_names="abcdefgh",
            row_names="87654321",
            status=results.get(board.result(), "White to move" if board.turn else "Black to move"),
        )

    return Rules(
        turn=lambda board: MAX if board.turn else MIN,
        actions=lambda board: board.legal_moves,
        result=result,
        is_over=lambda board: board.is_game_over(),
        utility=lambda board: {"1-0": 1, "0-1": -1}.get(board.result(), 0),
        estimate=lambda board: 0,  # "no mate yet", so a search looks for mates and nothing else
        copy=lambda board: board.copy(),
        key=key,
        name=lambda board, move: board.san(move),
        picture=picture,
    ), board


def _open_spiel(state: Any, _: Any) -> tuple[Rules, Any]:
    game = state.get_game()
    kind = game.get_type()
    faults = {
        f"is for {game.num_players()}": game.num_players() != 2,
        "has no turns": kind.dynamics.name != "SEQUENTIAL",
        "is not zero-sum": kind.utility.name not in ("ZERO_SUM", "CONSTANT_SUM"),
        "hides its odds": kind.chance_mode.name == "SAMPLED_STOCHASTIC",
    }
    if said := " and ".join(filter(faults.get, faults)):
        raise ValueError(f"{game} {said}; choose a zero-sum game for two players who take turns")
    if kind.information.name != "PERFECT_INFORMATION":
        warnings.warn(f"{game} hides things, but a search of it sees them all", stacklevel=3)
    opening = game.new_initial_state()
    while opening.is_chance_node():
        opening = opening.child(opening.legal_actions()[0])
    first = opening.current_player()  # in OpenSpiel's chess, White is player 1
    return Rules(
        turn=lambda s: {first: MAX, _CHANCE_PLAYER: CHANCE}.get(s.current_player(), MIN),
        actions=lambda s: s.legal_actions(),
        result=lambda s, action: s.child(action),
        is_over=lambda s: s.is_terminal(),
        utility=lambda s: s.returns()[first],
        probability=lambda s, action: dict(s.chance_outcomes())[action],
        copy=lambda s: s.clone(),
        key=lambda s: (str(game), str(s), tuple(s.history())),  # its text alone may not tell all
        name=lambda s, action: s.action_to_string(s.current_player(), action),
    ), state


def _aima(game: Any, position: Any) -> tuple[Rules, Any]:
    def text(position: Any) -> str:
        with redirect_stdout(io.StringIO()) as printed:
            getattr(game, "display", print)(position)
        shown = "\n".join(map(str.rstrip, printed.getvalue().splitlines()))
        return _text(position) if shown in ("", str(position)) else shown

    if hasattr(game, "chances"):
        raise ValueError("a StochasticGame's dice are not in its positions; write it as a State")
    if (opening := getattr(game, "initial", position)) is None:
        raise ValueError("this game has no `initial` position; pass one: adapt(game, position)")
    first = game.to_move(opening)
    return Rules(
        turn=lambda position: MAX if game.to_move(position) == first else MIN,
        actions=game.actions,
        result=game.result,
        is_over=game.terminal_test,
        utility=lambda position: game.utility(position, first),
        text=text,
        game=game,
    ), opening


def _cs50(module: Any, _: Any) -> tuple[Rules, Any]:
    first = module.player(opening := module.initial_state())
    sign = -1 if first == "O" else 1  # the module scores for X, even if O begins
    return Rules(
        turn=lambda board: MAX if module.player(board) == first else MIN,
        actions=module.actions,
        result=module.result,
        is_over=module.terminal,
        utility=lambda board: sign * module.utility(board),
        game=module,
    ), opening


_MEMBERS = {  # each adapter gives the rules and a position, from an object with these members
    _chess: "legal_moves push pop is_game_over result san epd",
    _open_spiel: "legal_actions child clone is_terminal current_player returns get_game",
    _aima: "to_move actions result terminal_test utility",
    _cs50: "initial_state player actions result terminal utility",
}


def adapt(game: Any, position: Any = None) -> Any:
    """A state from a python-chess board, an OpenSpiel state, an AIMA game or a CS50 module.

    Whoever moves first in the game's opening position is MAX. The original is never changed.
    """
    if isinstance(game, type):
        raise ValueError(f"{game.__name__} is a class; pass an object, as in {game.__name__}()")
    if position is None and not _lacks(game, "moves play is_over"):
        return game  # a state already
    if isinstance(game, Adapted):
        return game.at(position)
    if hasattr(game, "new_initial_state"):
        game = game.new_initial_state()
    adapter = min(_MEMBERS, key=lambda each: len(_lacks(game, _MEMBERS[each])))
    if lacks := _lacks(game, _MEMBERS[adapter]):
        near = f" (it has no {', '.join(lacks)})" if len(lacks) < 3 else ""
        raise ValueError(
            f"cannot adapt this {type(game).__name__}{near}; pass a python-chess board, an "
            "OpenSpiel state, an AIMA Game or a CS50 module"
        )
    rules, start = adapter(game, position)
    start = start if position is None else position
    if rules.game is None and not isinstance(start, type(game)):
        raise ValueError(f"a {type(game).__name__} holds its own position; pass it alone")
    return Adapted(rules, start, rules.copy(start))


def adaptable(thing: object) -> bool:
    """Whether this is a game of a kind that `adapt` knows."""
    lacks = (_lacks(thing, members) for members in _MEMBERS.values())
    return hasattr(thing, "new_initial_state") or not all(lacks)


def _lacks(thing: object, members: str) -> list[str]:
    return [name for name in members.split() if not hasattr(thing, name)]
