"""Games that were written for other libraries, as states that c4lib can search and draw.

An adapter goes by the members that an object has, so none of those libraries is imported.
"""

from __future__ import annotations

import io
import warnings
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Set
from contextlib import redirect_stdout, suppress
from copy import copy, deepcopy
from enum import Enum
from functools import cached_property
from typing import Any

from .picture import Picture
from .state import CHANCE, MAX, MIN, Move, Turn


class Adapted(ABC):
    """A `State`. `position` is the other library's object, and the moves are its own moves."""

    members: str  # what an object must have to be a game of this kind
    game: Any = None  # the rules, where they are kept apart from the position
    position: Any
    _kept: Any  # the same position, or a copy of it if its owner could still change it

    def at(self, position: Any) -> Adapted:
        """The same game at another position."""
        state = self._next(position)
        state._kept = state.copy()
        return state

    def copy(self) -> Any:
        """The position, as an object that the caller is free to change."""
        with suppress(TypeError):  # what hashes by its contents has promised not to change
            if type(self._kept).__hash__ is not object.__hash__ and hash(self._kept) is not None:
                return self._kept
        return deepcopy(self._kept)

    def moves(self) -> tuple[Move, ...]:
        return tuple(self._by_move)

    def play(self, move: Move) -> Adapted:
        """The next state. A move may also be given by its name, such as "Qh5+"."""
        if (key := frozen(move)) not in self._by_move:
            named = {self.move_name(each): each for each in self._by_move}
            if key not in named:
                options = ", ".join(named) or "none, as the game is over"
                raise ValueError(f"{move!r} cannot be played here; the moves: {options}")
            key = named[key]
        return self._next(self._after(self._by_move[key]))

    def move_name(self, move: Move) -> str:
        return str(move)

    def is_over(self) -> bool:
        return self._over

    @cached_property
    def _over(self) -> bool:
        return bool(self._ended())

    @cached_property
    def _by_move(self) -> dict[Move, Any]:
        actions = () if self._over else self._actions()
        if isinstance(actions, Set):  # a set's order can change from one run to the next
            try:
                actions = sorted(actions)
            except TypeError:
                actions = sorted(actions, key=repr)
        return {frozen(action): action for action in actions}

    @cached_property
    def _key(self) -> Hashable:
        """Everything that the rest of the game depends on."""
        return id(self.game), frozen(self._kept)

    def _next(self, position: Any) -> Adapted:
        state = copy(self)
        for cached in ("_over", "_by_move", "_key"):
            vars(state).pop(cached, None)
        state.position = state._kept = position
        return state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Adapted) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def picture(self) -> Picture | None:
        """A ruled grid, if the position is a list of rows. Otherwise its `str` is drawn."""
        return Picture(rows) if (rows := self._rows()) else None

    def _rows(self) -> list[list[str]]:
        rows = self._kept.tolist() if hasattr(self._kept, "tolist") else self._kept
        if isinstance(rows, list | tuple) and rows and all(type(r) in (list, tuple) for r in rows):
            return [[c is not None and str(c).strip() or "." for c in row] for row in rows]
        return []

    def __str__(self) -> str:
        return "\n".join(map(" ".join, self._rows())) or str(self._kept).strip("\n")

    def __repr__(self) -> str:
        return f"adapt({self._kept!r})" if self.game is None else f"adapt(..., {self._kept!r})"

    def _repr_svg_(self) -> str | None:
        from ..draw.boards import state_svg

        return state_svg(self)

    # What each library does in its own way

    @abstractmethod
    def __init__(self, given: Any, position: Any) -> None: ...

    @property
    @abstractmethod
    def turn(self) -> Turn: ...

    @abstractmethod
    def utility(self) -> float: ...

    @abstractmethod
    def _actions(self) -> Iterable[Any]: ...

    @abstractmethod
    def _after(self, action: Any) -> Any: ...

    @abstractmethod
    def _ended(self) -> object: ...


class Chess(Adapted):
    """A python-chess board. White is MAX."""

    members = "legal_moves push pop is_game_over result san epd"

    def __init__(self, board: Any, position: Any) -> None:
        self.position = board if position is None else position

    def copy(self) -> Any:
        return self._kept.copy()

    @property
    def turn(self) -> Turn:
        return MAX if self._kept.turn else MIN

    def utility(self) -> int:
        return {"1-0": 1, "0-1": -1}.get(self._kept.result(), 0)

    def estimate(self) -> int:
        """Nobody has been mated yet. With this, a search looks for mates and nothing else."""
        return 0

    def move_name(self, move: Move) -> str:
        return str(self._kept.san(move))

    def picture(self) -> Picture:
        board, pieces = self._kept, str.maketrans("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", " ")
        last = [(move.from_square, move.to_square) for move in board.move_stack[-1:]]
        result = ("A draw", "White has won", "Black has won")[self.utility()]
        return Picture(
            str(board).translate(pieces).split(),
            "chequered",
            marked=[(7 - square // 8, square % 8) for ends in last for square in ends],
            column_names="abcdefgh",
            row_names="87654321",
            status=result if self.is_over() else f"{'White' if board.turn else 'Black'} to move",
        )

    def _actions(self) -> Iterable[Any]:
        return list(self._kept.legal_moves)

    def _after(self, action: Any) -> Any:
        board = self.copy()
        board.push(action)
        return board

    def _ended(self) -> object:
        return self._kept.is_game_over()

    @cached_property
    def _key(self) -> Hashable:
        """The past matters too: 75 quiet moves each, or a fifth repetition, make a draw."""
        board, clock = self.copy(), self._kept.halfmove_clock
        seen = Counter([now := board.epd()])
        for _ in board.move_stack[:clock]:  # no position comes back after a capture or a pawn move
            board.pop()
            seen[board.epd()] += 1
        return type(board), now, clock, frozenset(pair for pair in seen.items() if pair[1] > 1)


class OpenSpiel(Adapted):
    """An OpenSpiel state."""

    members = "legal_actions child clone is_terminal current_player returns get_game"

    def __init__(self, state: Any, position: Any) -> None:
        self.position = state if position is None else position
        game = state.get_game()
        kind = game.get_type()
        faults = {
            f"is for {game.num_players()}": game.num_players() != 2,
            "has no turns": kind.dynamics.name != "SEQUENTIAL",
            "is not zero-sum": kind.utility.name not in ("ZERO_SUM", "CONSTANT_SUM"),
            "hides its odds": kind.chance_mode.name == "SAMPLED_STOCHASTIC",
        }
        if any(faults.values()):
            raise ValueError(
                f"{game} {' and '.join(filter(faults.get, faults))}; choose a zero-sum game for "
                "two players who take turns"
            )
        if kind.information.name != "PERFECT_INFORMATION":
            warnings.warn(f"{game} hides things, but a search of it sees them all", stacklevel=3)
        opening = game.new_initial_state()
        while opening.is_chance_node():
            opening = opening.child(opening.legal_actions()[0])
        self._max = opening.current_player()  # in OpenSpiel's chess, White is player 1

    def copy(self) -> Any:
        return self._kept.clone()

    @property
    def turn(self) -> Turn:
        if self._kept.is_chance_node():
            return CHANCE
        return MAX if self._kept.current_player() == self._max else MIN

    def utility(self) -> float:
        return float(self._kept.returns()[self._max])

    def probability(self, move: Move) -> float:
        return float(dict(self._kept.chance_outcomes())[move])

    def move_name(self, move: Move) -> str:
        return str(self._kept.action_to_string(self._kept.current_player(), move))

    def _actions(self) -> Iterable[Any]:
        return list(self._kept.legal_actions())

    def _after(self, action: Any) -> Any:
        return self._kept.child(action)

    def _ended(self) -> object:
        return self._kept.is_terminal()

    @cached_property
    def _key(self) -> Hashable:
        """OpenSpiel does not promise that a state's text tells all, so the history counts too."""
        return str(self._kept.get_game()), str(self._kept), tuple(self._kept.history())


class Aima(Adapted):
    """A `Game` from the code of Russell and Norvig's textbook."""

    members = "to_move actions result terminal_test utility"

    def __init__(self, game: Any, position: Any) -> None:
        if hasattr(game, "chances"):
            raise ValueError(
                "a StochasticGame keeps its dice apart from its positions; write it as a state "
                "with turn = CHANCE and probability(move)"
            )
        opening = getattr(game, "initial", position)
        if opening is None:
            raise ValueError("this game has no `initial` position; pass one: adapt(game, position)")
        self.game, self._max = game, game.to_move(opening)
        self.position = opening if position is None else position

    @property
    def turn(self) -> Turn:
        return MAX if self.game.to_move(self._kept) == self._max else MIN

    def utility(self) -> Any:
        return self.game.utility(self._kept, self._max)

    def _actions(self) -> Any:
        return self.game.actions(self._kept)

    def _after(self, action: Any) -> Any:
        return _result(self.game, self.copy(), action)

    def _ended(self) -> object:
        return self.game.terminal_test(self._kept)

    def __str__(self) -> str:
        """What the game's `display` prints, if it has one."""
        with redirect_stdout(io.StringIO()) as printed:
            getattr(self.game, "display", str)(self._kept)
        shown = "\n".join(map(str.rstrip, printed.getvalue().splitlines())).strip("\n")
        return super().__str__() if shown in ("", str(self._kept)) else shown


class Cs50(Adapted):
    """A module such as CS50's tictactoe.py."""

    members = "initial_state player actions result terminal utility"

    def __init__(self, module: Any, position: Any) -> None:
        self.game, self._max = module, module.player(module.initial_state())
        self.position = module.initial_state() if position is None else position

    @property
    def turn(self) -> Turn:
        return MAX if self.game.player(self._kept) == self._max else MIN

    def utility(self) -> Any:
        score = self.game.utility(self._kept)  # as X sees it, even if O begins
        return -score if self._max == "O" else score

    def _actions(self) -> Any:
        return self.game.actions(self._kept)

    def _after(self, action: Any) -> Any:
        return _result(self.game, self.copy(), action)

    def _ended(self) -> object:
        return self.game.terminal(self._kept)


KINDS = Chess, OpenSpiel, Aima, Cs50


def adapt(game: Any, position: Any = None) -> Adapted:
    """A state from a python-chess board, an OpenSpiel state, an AIMA game or a CS50 module.

    Whoever moves first in the game's opening position is MAX. The original is never changed.
    """
    if isinstance(game, Adapted):
        return game if position is None else game.at(position)
    if isinstance(game, type):
        raise ValueError(f"{game.__name__} is a class; pass an object, as in {game.__name__}()")
    if hasattr(game, "new_initial_state"):
        game = game.new_initial_state()
    kind = min(KINDS, key=lambda kind: len(_lacks(game, kind)) / len(kind.members.split()))
    if lacks := _lacks(game, kind):
        near = f" (it has no {', '.join(lacks)})" if len(lacks) < 3 else ""
        raise ValueError(
            f"cannot adapt this {type(game).__name__}{near}; pass a python-chess board, an "
            "OpenSpiel state, an AIMA Game or a CS50 module. A c4lib state needs no adapter"
        )
    state = kind(game, position)
    return state.at(state.position)


def adaptable(thing: object) -> bool:
    """Whether this is a game of a kind that `adapt` knows."""
    return hasattr(thing, "new_initial_state") or not all(_lacks(thing, kind) for kind in KINDS)


def _lacks(thing: object, kind: type[Adapted]) -> list[str]:
    return [name for name in kind.members.split() if not hasattr(thing, name)]


def _result(game: Any, position: Any, action: Any) -> Any:
    if (after := game.result(position, action)) is None:
        raise ValueError(f"result() gave None for {action!r}; it must return the next position")
    return after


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
    if isinstance(value, Hashable) and type(value).__eq__ is not object.__eq__:
        return value
    fields = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    if not fields:
        return frozen(list(value)) if isinstance(value, Iterable) else value
    return frozen({name: getattr(value, name) for name in fields})
